<script lang="ts">
  import { date, label } from '$lib/ui';
  import { chartLink, nameOf } from '../queries';
  import Branches from './Branches.svelte';
  import type { Branch, Step } from './tree';

  let { branches, current, parent }: { branches: Branch[]; current: string; parent?: Step } = $props();
  const MEASURES = ['confidence', 'freshness', 'precision'] as const;
</script>

<ul class={['plain', { offshoot: parent }]}>
  {#each branches as { step, children }, index (index)}
    {const here = $derived(step.chart?.id === current)}
    <li>
      <div class={['step', { here }]} aria-current={here || undefined}>
        <span class="seal"><span class="visually-hidden">Generation</span> {step.generation}</span>
        <div class="who">
          <b>{label(step.origin)} by {nameOf(step.maker)}</b>
          <div class="muted">
            {date(step.madeAt)} ·
            {#if here}this chart
            {:else if step.chart}<a href={chartLink(step.chart.id)}>{step.chart.title}</a>
            {:else}out of your sight{/if}
          </div>
        </div>
        <dl>
          {#each MEASURES as measure (measure)}
            {const change = $derived(parent ? step.quality[measure] - parent.quality[measure] : 0)}
            <div>
              <dt>{label(measure)}</dt>
              <dd>
                {step.quality[measure]}
                {#if change}<b class={change < 0 ? 'lost' : 'gained'}>
                    {change < 0 ? '−' : '+'}{Math.abs(change)}
                  </b>{/if}
              </dd>
            </div>
          {/each}
        </dl>
      </div>
      {#if children.length}<Branches branches={children} {current} parent={step} />{/if}
    </li>
  {/each}
</ul>

<style>
  .offshoot {
    --indent: clamp(0.4rem, 2vw, 1.1rem);
    margin-left: var(--indent);
  }
  .offshoot > li {
    position: relative;
    padding: 0.5rem 0 0 var(--indent);
    border-left: 2px solid var(--rule);
  }
  .offshoot > li:last-child {
    border-color: transparent;
  }
  .offshoot > li::before {
    position: absolute;
    top: 0;
    left: -2px;
    width: calc(var(--indent) + 2px);
    height: 2.3rem;
    border: solid var(--rule);
    border-width: 0 0 2px 2px;
    border-bottom-left-radius: 8px;
    content: '';
  }
  .step {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3rem 0.7rem;
    min-width: 14rem;
    padding: 0.5rem 0.7rem;
    border: 1px solid var(--rule);
    border-radius: var(--radius);
    background: var(--paper-light);
  }
  .here {
    border-color: var(--accent);
    box-shadow: inset 3px 0 var(--accent);
  }
  .seal {
    position: relative;
    display: grid;
    place-items: center;
    width: 2.1rem;
    height: 1.82rem;
    background: var(--ink-soft);
    color: var(--paper-light);
    clip-path: polygon(25% 0, 75% 0, 100% 50%, 75% 100%, 25% 100%, 0 50%);
  }
  .here .seal {
    background: var(--accent);
  }
  .who {
    flex: 1 1 9rem;
    overflow-wrap: anywhere;
  }
  dl {
    display: grid;
    flex: 0 1 15rem;
    grid-template-columns: repeat(3, 1fr);
    gap: 0.4rem;
    margin: 0;
  }
  dt {
    color: var(--ink-soft);
    font-size: 0.72rem;
  }
  dd {
    margin: 0;
    font-variant-numeric: tabular-nums;
  }
  .lost {
    color: var(--bad);
  }
  .gained {
    color: var(--good);
  }
</style>
