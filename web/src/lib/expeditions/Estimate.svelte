<script lang="ts">
  import { qualityInWords } from '$lib/map/facts';
  import { Async, count, duration, label } from '$lib/ui';
  import type { ExpeditionPlan } from './plan.svelte';

  let { plan }: { plan: ExpeditionPlan } = $props();

  const route = $derived(plan.preview?.route);
  const concerns = $derived(
    Object.entries({
      unknown: route?.unknownHexes,
      hazardous: route?.safety.hazardousHexes,
      'under a warning': route?.safety.warnedHexes,
      stale: route?.safety.staleHexes,
      'with hostile creatures': route?.safety.hostileHexes,
    }).flatMap(([what, hexes]) => (hexes ? `${count(hexes, 'hex', 'hexes')} ${what}` : [])),
  );
</script>

<section aria-label="Estimate" aria-live="polite">
  <Async of={plan.estimate}>
    {#snippet children({ previewExpedition: { errors, preview } })}
      {#if preview}
        <dl>
          <dt>Time</dt>
          <dd>
            <b>About {duration(preview.estimatedMinutes)}</b>
            <p class="muted">
              {duration(preview.route.estimatedMinutes)} marching, {duration(preview.workMinutes)} at work
            </p>
          </dd>
          <dt>Safety</dt>
          <dd>
            <b class={preview.route.safety.rating}>{label(preview.route.safety.rating)}</b>
            <p class="muted">{concerns.join(', ')}</p>
          </dd>
          {#if preview.route.quality}
            <dt>Quality</dt>
            <dd>{qualityInWords(preview.route.quality)} at its weakest</dd>
          {/if}
          <dt>Explores</dt>
          <dd>{count(preview.explores.length, 'hex', 'hexes')}</dd>
        </dl>
      {:else}
        <p class="DANGEROUS">{errors[0]?.message}</p>
      {/if}
    {/snippet}
  </Async>
</section>

<style>
  section {
    padding: 0.6rem 0;
    border-block: 1px solid var(--rule);
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0.3rem 0.8rem;
    margin: 0;
  }
  dt {
    color: var(--ink-soft);
  }
  dd {
    margin: 0;
  }
  .SAFE {
    color: var(--good);
  }
  .RISKY {
    color: var(--warn);
  }
  .DANGEROUS {
    color: var(--bad);
  }
</style>
