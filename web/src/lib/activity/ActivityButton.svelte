<!-- @component The top bar's count of news, and the list of what has happened to the character. -->
<script lang="ts">
  import { link, prefix, query, session } from '$lib/api';
  import { withStorage } from '$lib/api/storage';
  import { Async, Dialog, Time } from '$lib/ui';
  import { refreshOnActivity } from './following.svelte';
  import { OwnActivity } from './operations';
  import { describe, isNews } from './wording';

  let { characterId }: { characterId: string } = $props();

  const activity = query(OwnActivity, () => ({ expeditions: session.can('EXPEDITIONS_READ') }));
  const trips = $derived(activity.data?.viewer.character?.expeditions?.nodes ?? []);
  const entries = $derived(activity.data && (activity.data.viewer.activity?.nodes ?? []));
  refreshOnActivity(() => entries && (entries.at(-1)?.cursor ?? null));

  // Kept beyond the tab, so that old news is not counted again tomorrow. An id says nothing of its entry.
  const key = $derived(`fogline-seen${prefix}:${characterId}`);
  const lasting = () => localStorage;
  let seen = $derived(withStorage((it) => it.getItem(key), lasting)?.split(' ') ?? []);
  const unread = $derived(
    entries?.filter((it) => isNews(it) && !seen.includes(it.id)).map(({ id }) => id) ?? [],
  );
  /** The entries that were unread when the list was opened. Undefined while it is closed. */
  let fresh = $state.raw<string[]>();

  function markRead(): void {
    if (!entries) return;
    seen = entries.map(({ id }) => id);
    withStorage((it) => it.setItem(key, seen.join(' ')), lasting);
  }

  function open(): void {
    fresh = unread;
    markRead();
  }

  function close(): void {
    fresh = undefined;
    markRead();
  }
</script>

<button type="button" aria-haspopup="dialog" onclick={open}>
  Activity <span class={{ count: unread.length }} aria-live="polite">{unread.length || ''}</span>
</button>
{#if fresh}
  <div class="list">
    <Dialog title="Activity" onclose={close}>
      <Async of={activity} isEmpty={() => !entries?.length} empty="Nothing has happened to you yet.">
        <ul class="plain stack">
          {#each entries?.toReversed() ?? [] as entry (entry.id)}
            {const { text, path } = $derived(describe(entry, trips))}
            <li>
              <a href={link(path)} onclick={close}>{text}</a>
              <p class="muted">
                <Time at={entry.happenedAt} />
                {#if fresh?.includes(entry.id) || unread.includes(entry.id)}<span class="tag">New</span>{/if}
              </p>
            </li>
          {/each}
        </ul>
      </Async>
    </Dialog>
  </div>
{/if}

<style>
  button {
    min-height: 2.75rem;
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
  }
  .count {
    padding: 0.05rem 0.45rem;
    border-radius: 1rem;
    background: var(--brass);
    color: var(--desk);
    font-weight: 700;
  }
  .list {
    --focus: var(--water);
    display: contents;
    color: var(--ink);
    font-size: 15px;
    white-space: normal;
  }
</style>
