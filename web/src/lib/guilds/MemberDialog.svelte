<script lang="ts">
  import { untrack } from 'svelte';
  import { mutate, session } from '$lib/api';
  import { Button, confirm, Dialog, Field, Form, label, toast } from '$lib/ui';
  import { EditGuildMember, RemoveFromGuild } from './mutations';
  import { isLeader, outranks, PERMISSIONS, RANKS, type Permission, type Rank } from './permissions';
  import type { Guild } from './queries';

  interface Props {
    guild: Guild;
    character: { id: string; name: string };
    current: { rank: Rank; permissions: Permission[] };
    onclose: () => void;
  }

  const ALLOWS: Record<Permission, string> = {
    READ: 'See the merged map, the entries and the pins.',
    SUBMIT: 'Add charts. With Read, place pins too.',
    COPY_OUT: 'With Read, take copies away.',
    CURATE: 'With Read, merge or decline pending entries.',
  };

  let { guild, character, current, onclose }: Props = $props();
  let rank = $state(untrack(() => current.rank));
  let permissions = $state(untrack(() => [...current.permissions]));
  const who = $derived({ guildId: guild.id, characterId: character.id });
  // READ or a higher rank opens the whole archive, so granting it needs a key that can read all of it.
  const canGrantAccess = $derived(
    character.id === session.character?.id || session.can('CHARTS_READ', 'MAP_READ', 'CONTENT_READ'),
  );
  const ranks = $derived(canGrantAccess ? RANKS : RANKS.slice(0, RANKS.indexOf(current.rank) + 1));

  async function save() {
    await mutate(EditGuildMember, {
      input: { ...who, permissions, rank: rank === current.rank ? undefined : rank },
    });
    onclose();
  }

  async function remove() {
    const [input, { name }] = [who, character];
    const message = 'Their entries and pins stay.';
    onclose();
    if (!(await confirm({ title: `Remove ${name}?`, message, action: 'Remove', danger: true }))) return;
    await mutate(RemoveFromGuild, { input });
    toast(`${name} is no longer a member.`);
  }
</script>

<Dialog title={character.name} {onclose}>
  <Form onsubmit={save}>
    {#if isLeader(guild) && current.rank !== 'LEADER'}
      <Field
        label="Rank"
        hint={rank === 'LEADER' ? 'There is one leader: you will become an officer.' : undefined}
      >
        <select bind:value={rank}>
          {#each ranks as each (each)}<option value={each}>{label(each)}</option>{/each}
        </select>
      </Field>
    {/if}
    <fieldset class="stack">
      <legend>Permissions in the archive</legend>
      {#each PERMISSIONS as each (each)}
        <Field inline label={label(each)} hint={ALLOWS[each]}>
          <input
            type="checkbox"
            value={each}
            bind:group={permissions}
            disabled={each === 'READ' && !canGrantAccess && !current.permissions.includes(each)}
          />
        </Field>
      {/each}
    </fieldset>
    <div class="cluster spread">
      <Button type="submit" variant="primary">Save</Button>
      {#if outranks(guild, current.rank)}<Button variant="danger" onclick={remove}>
          Remove from the guild
        </Button>{/if}
    </div>
  </Form>
</Dialog>
