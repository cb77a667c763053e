/** An entry of activity, as a sentence and the screen that it leads to. */
import { session } from '$lib/api';
import { hexName } from '$lib/map/hexes';
import { coins, label } from '$lib/ui/format';
import type { Entry, Trip } from './operations';

export function describe(entry: Entry, trips: readonly Trip[]): { text: string; path: string } {
  const named = (who: Entry['actor']) =>
    who?.id === session.character?.id ? 'You' : (who?.name ?? 'Someone');
  const [actor, id] = [named(entry.actor), encodeURIComponent(entry.subjectId ?? '')];
  const [sum, title] = [coins(entry.coins ?? 0), entry.title && `“${entry.title}”`];
  const [chart, contract, guild] = [title ?? 'a chart', title ?? '', entry.title ?? 'a guild'];
  const went = trips.find((each) => each.id === entry.subjectId);
  const where = went?.endedOn ? ` at ${hexName(went.endedOn)}` : '';
  const trip = `Your ${label(went?.kind ?? 'expedition').toLowerCase()}`;
  const said: Partial<Record<Entry['kind'], [text: string, path: string]>> = {
    CHART_SOLD: [`${title ?? 'A chart'} sold for ${sum}.`, '/market'],
    CHART_BOUGHT: [`You bought ${chart} for ${sum}.`, `/charts?id=${id}`],
    CHART_SHARED: [`${actor} shared ${chart} with you.`, `/charts?id=${id}`],
    CHART_RECEIVED: [`${actor} gave you ${chart}.`, `/charts?id=${id}`],
    CONTRACT_TAKEN: [`${actor} took your contract ${contract}.`, '/board'],
    CONTRACT_DROPPED: [`${actor} dropped your contract ${contract}.`, '/board'],
    CONTRACT_FULFILLED: [`${actor} fulfilled the contract ${contract}, for ${sum}.`, '/board'],
    CONTRACT_LOST: [`Someone else fulfilled the contract ${contract} first.`, '/board'],
    CONTRACT_CANCELLED: [`The contract ${contract} was cancelled.`, '/board'],
    CONTRACT_EXPIRED: [`The contract ${contract} ran out of time.`, '/board'],
    EXPEDITION_ENDED: [`${trip} has ended${where}: ${entry.outcome?.toLowerCase()}.`, `/?report=${id}`],
    PARTY_INVITED: [`${actor} invited you to their party.`, '/?tool=Party'],
    PARTY_JOINED: [`${actor} joined your party.`, '/?tool=Party'],
    PARTY_LEFT: [
      entry.member?.id === session.character?.id
        ? `${actor} dropped you from their party.`
        : `${actor} ${entry.member ? 'is out of your party' : 'disbanded your party'}.`,
      '/?tool=Party',
    ],
    RUMOR_HEARD: [
      `You heard a rumor of ${entry.hex ? hexName(entry.hex) : 'somewhere'}${entry.actor ? ` from ${actor}` : ''}.`,
      '/?tool=Rumors',
    ],
    GUILD_INVITED: [`${actor} invited you to ${guild}.`, '/guilds'],
    MEMBER_JOINED: [`${named(entry.member)} joined ${guild}.`, `/guilds/${id}`],
    MEMBER_CHANGED: [`Your rank or permissions in ${guild} changed.`, `/guilds/${id}`],
    MEMBER_LEFT: [`You are no longer in ${guild}.`, '/guilds'],
  };
  const [text, path] = said[entry.kind] ?? [`${label(entry.kind)}${title ? `: ${title}` : ''}.`, '/guilds'];
  return { text, path };
}

/** What the player did themselves is listed, but is no news to them. */
export const isNews = ({ kind, actor }: Entry) =>
  kind === 'EXPEDITION_ENDED' || (kind !== 'CHART_BOUGHT' && actor?.id !== session.character?.id);
