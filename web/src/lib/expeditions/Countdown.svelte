<script lang="ts">
  import { mutate, session } from '$lib/api';
  import { hexName } from '$lib/map/hexes';
  import { Button, confirm, duration, label } from '$lib/ui';
  import { RecallExpedition } from './operations';
  import type { UnderwayExpedition } from './types';

  let { expedition }: { expedition: UnderwayExpedition } = $props();

  const [start, end] = $derived([expedition.startedAt, expedition.estimatedEnd].map(Date.parse));
  const minutes = $derived(Math.ceil((end - session.now) / 60_000));
  const speed = $derived(session.world.clockSpeed);
  const seconds = $derived(Math.ceil((end - session.now) / 1000 / speed));
  const isLeader = $derived(expedition.leader?.id === session.character?.id);

  async function recall() {
    const { id } = expedition;
    const message = 'The party stops on the last hex that it reached, and does no survey work.';
    if (await confirm({ title: 'Recall the expedition?', message, action: 'Recall' }))
      await mutate(RecallExpedition, { id });
  }
</script>

<section class="stack" aria-label="Expedition underway">
  <h2>{label(expedition.kind)} underway</h2>
  <p class="muted">
    {expedition.members.map((member) => member.name).join(', ')} set out for {hexName(
      expedition.path.at(-1) ?? expedition.start,
    )}
  </p>
  <p class="left" role="timer">{minutes > 0 ? `About ${duration(minutes)} left` : 'Overdue'}</p>
  <progress aria-label="Estimated progress" max={Math.max(1, end - start)} value={session.now - start}
  ></progress>
  <p class="muted">
    {#if minutes <= 0}
      The going is slower than your map said.
    {:else if !speed}
      The game's clock stands still.
    {:else if speed !== 1}
      That is {seconds < 120 ? `${seconds} s` : duration(seconds / 60)} of real time.
    {/if}
  </p>
  {#if isLeader && session.can('EXPEDITIONS_WRITE')}<Button onclick={recall}>Recall</Button>{/if}
</section>

<style>
  .left {
    font: 1.5rem var(--serif);
    font-variant-numeric: tabular-nums;
  }
  progress {
    width: 100%;
  }
</style>
