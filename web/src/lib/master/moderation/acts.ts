/** The game master's acts of moderation. None can be undone, so each asks first. */
import { mutate } from '$lib/api';
import { RecallExpedition } from '$lib/expeditions/operations';
import { CancelContract } from '$lib/trade/mutations';
import { confirm, count, toast } from '$lib/ui';
import { DisbandGuild, RemoveText, StrikeName, WithdrawEntry } from './operations';

async function act(
  action: string,
  what: string,
  message: string,
  run: () => Promise<string | object>,
): Promise<void> {
  if (!(await confirm({ title: `${action} ${what}?`, message, action, danger: true }))) return;
  const outcome = await run();
  toast(typeof outcome === 'string' ? outcome : 'It is done.');
}

export const removeText = (what: string, input: { id: string } | { text: string }) =>
  act('Remove', what, 'It is replaced by “[removed]”, for good.', async () => {
    const { removed } = (await mutate(RemoveText, { input })).removeText;
    return removed ? `Removed from ${count(removed, 'place')}.` : 'Nothing has exactly that text.';
  });

export const strikeName = (text: string) =>
  act(
    'Strike',
    `the name “${text}”`,
    'It leaves every chart, and the runner-up becomes the common name.',
    async () => {
      const { struck } = (await mutate(StrikeName, { input: { text } })).strikeName;
      return struck ? `Struck from ${count(struck, 'chart')}.` : 'No chart has exactly that name.';
    },
  );

export const cancelContract = (contractId: string, title: string) =>
  act('Take down', title, 'Its poster is refunded at once.', () =>
    mutate(CancelContract, { input: { contractId } }),
  );

export const withdrawEntry = (entryId: string, title: string) =>
  act('Withdraw', title, 'Its chart is destroyed, and the merged map is rebuilt without it.', () =>
    mutate(WithdrawEntry, { input: { entryId } }),
  );

export const disbandGuild = (guildId: string, name: string) =>
  act('Disband', name, 'The guild ends, and its archive is destroyed.', () =>
    mutate(DisbandGuild, { input: { guildId } }),
  );

export const abandonExpedition = (id: string, leader: string) =>
  act(
    'Recall',
    `the expedition of ${leader}`,
    'If it still cannot be settled, its members go back, and learn nothing.',
    () => mutate(RecallExpedition, { id }),
  );
