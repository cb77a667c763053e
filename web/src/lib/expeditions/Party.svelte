<script lang="ts">
  import { mutate, session } from '$lib/api';
  import { Button, confirm, Field, Form, toast } from '$lib/ui';
  import { InviteToParty, JoinParty, RemoveFromParty } from './party-operations';
  import type { OwnCharacter } from './types';

  let { me }: { me: OwnCharacter } = $props();

  let inviteeId = $state('');
  const party = $derived(me.party);
  const isLeader = $derived(party?.leader?.id === me.id);
  const hasCompany = $derived((party?.members.length ?? 0) > 1);
  const canWrite = $derived(session.can('EXPEDITIONS_WRITE'));
  const remove = (partyId: string, characterId: string) => mutate(RemoveFromParty, { partyId, characterId });

  async function removeMember(partyId: string, id: string, name: string) {
    const [title, action, who] =
      id !== me.id
        ? [`Remove ${name}?`, 'Remove them', 'If they are following you, they stop']
        : isLeader
          ? ['Disband the party?', 'Disband it', 'Anyone who is following you stops']
          : ['Leave the party?', 'Leave it', 'You stop'];
    const together = (me.underway?.members.length ?? 0) > 1;
    const message = [
      id === me.id && isLeader
        ? 'The party ends, with its invitations and all sharing with it.'
        : 'Only a new invitation undoes this.',
      together ? `${who} on the last hex reached, with no survey work. The expedition goes on.` : '',
    ].join(' ');
    if (await confirm({ title, message, action, danger: true })) await remove(partyId, id);
  }

  async function invite() {
    await mutate(InviteToParty, { id: inviteeId.trim() });
    inviteeId = '';
    toast('The invitation is sent.');
  }
</script>

<h2>Party</h2>
<p class="muted">
  {#if session.world.expeditionsEnabled}
    Members who stand on the leader's hex come along, and learn everything first-hand. One who leaves on the
    way stops on the last hex reached.
  {:else}You can share a chart with your whole party at once.{/if}
</p>
{#if party}
  <ul class="plain stack" aria-label="Party members">
    {#each party.members as { id, name } (id)}
      <li class="cluster spread">
        <span>
          {name}
          {#if id === party.leader?.id}<span class="tag">Leader</span>{/if}
        </span>
        {#if canWrite && id === me.id}
          <Button small onclick={() => removeMember(party.id, id, name)}>
            {isLeader ? 'Disband' : 'Leave'}
          </Button>
        {:else if canWrite && isLeader}
          <Button small aria-label="Remove {name}" onclick={() => removeMember(party.id, id, name)}>
            Remove
          </Button>
        {/if}
      </li>
    {/each}
    {#each party.invited?.nodes ?? [] as { id, name } (id)}
      <li class="cluster spread">
        <span>{name} <span class="tag">Invited</span></span>
        {#if canWrite}<Button
            small
            aria-label="Withdraw the invitation to {name}"
            onclick={() => remove(party.id, id)}
          >
            Withdraw
          </Button>{/if}
      </li>
    {/each}
  </ul>
{:else}
  <p>You travel alone.</p>
{/if}
{#each me.partyInvitations?.nodes ?? [] as { id, leader } (id)}
  <div class="cluster">
    <p>{leader?.name ?? 'Someone'} invites you.</p>
    <Button
      small
      variant="primary"
      disabled={!canWrite || hasCompany}
      onclick={() => mutate(JoinParty, { id })}
    >
      Join
    </Button>
    <Button small disabled={!canWrite} onclick={() => remove(id, me.id)}>Decline</Button>
    {#if party}<p class="muted">
        {hasCompany
          ? 'To join, leave your party first.'
          : 'Joining ends your own party, and its invitations.'}
      </p>{/if}
  </div>
{/each}
{#if canWrite && (isLeader || !party)}
  <Form onsubmit={invite}>
    <Field label="Character id to invite"><input required bind:value={inviteeId} /></Field>
    <Button type="submit">Invite</Button>
  </Form>
{/if}
<p class="muted">To be invited, give your id: <code>{me.id}</code></p>
