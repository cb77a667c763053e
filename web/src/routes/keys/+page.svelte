<script lang="ts">
  import { graphql, mutate, paged, session } from '$lib/api';
  import ConnectedApps from '$lib/auth/ConnectedApps.svelte';
  import NewKeyDialog from '$lib/auth/NewKeyDialog.svelte';
  import RegisteredApps from '$lib/auth/RegisteredApps.svelte';
  import { Async, Button, confirm, LoadMore, Page, Time, toast } from '$lib/ui';

  const Keys = graphql(`
    query Keys($after: String) {
      viewer {
        apiKeys(after: $after) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            id
            name
            scopes
            createdAt
            expiresAt
            guildId
            parentId
          }
        }
      }
    }
  `);
  const Revoke = graphql(`
    mutation RevokeKey($keyId: ID!) {
      revokeApiKey(input: { keyId: $keyId }) {
        errors {
          code
          message
          field
        }
      }
    }
  `);
  const keys = paged(Keys, (data) => data.viewer.apiKeys);
  let making = $state(false);

  const parentOf = (id: string) => keys.data?.find((key) => key.id === id)?.parentId;
  const descendsFrom = (id: string | null | undefined, from: string): boolean =>
    !!id && (id === from || descendsFrom(parentOf(id), from));

  async function revoke({ id, name }: { id: string; name: string }) {
    const signsOut = descendsFrom(session.viewer.id, id);
    const spare = keys.data?.some(
      (key) => !descendsFrom(key.id, id) && session.scopes.every((it) => key.scopes.includes(it)),
    );
    const locksOut = signsOut && !spare && !parentOf(id);
    const remedy = session.isMaster ? 'Only fogline admin-token, run on the server,' : 'Only the game master';
    const message = [
      'It stops working at once, as does every key made from it.',
      signsOut && 'You are signed in with it, and will be signed out.',
      locksOut && `It is your only way in. ${remedy} can give you another.`,
    ]
      .filter(Boolean)
      .join(' ');
    const action = locksOut ? 'Revoke it and lock me out' : 'Revoke';
    if (!(await confirm({ title: `Revoke ${name}?`, message, action, danger: true }))) return;
    await mutate(Revoke, { keyId: id });
    toast(`${name} is revoked.`);
  }
</script>

<Page title="API keys" subtitle="Let a tool act for you, with no more reach than it needs.">
  {#snippet actions()}
    <Button variant="primary" disabled={!session.can('KEYS')} onclick={() => (making = true)}>New key</Button>
  {/snippet}
  <Async of={keys} empty="You have made no keys.">
    {#snippet children(nodes)}
      <ul class="cards plain">
        {#each nodes as key (key.id)}
          <li class="card stack">
            <h2>{key.name}</h2>
            <p class="muted">
              Made <Time at={key.createdAt} />.
              {#if key.expiresAt}{Date.parse(key.expiresAt) > session.now ? 'Expires' : 'Expired'}
                <Time at={key.expiresAt} />.{/if}
              {#if key.guildId}Reads one guild's archive, and nothing else.{/if}
              {#if key.id === session.viewer.id}<strong>You are signed in with it.</strong>{/if}
            </p>
            <div class="cluster">
              {#each key.scopes as scope (scope)}<code class="tag">{scope}</code>{/each}
            </div>
            <div>
              <Button small variant="danger" aria-label="Revoke {key.name}" onclick={() => revoke(key)}>
                Revoke
              </Button>
            </div>
          </li>
        {/each}
      </ul>
      <LoadMore of={keys} />
    {/snippet}
  </Async>
  {#if session.can('KEYS')}<ConnectedApps /><RegisteredApps />{/if}
</Page>
{#if making}<NewKeyDialog onclose={() => (making = false)} />{/if}
