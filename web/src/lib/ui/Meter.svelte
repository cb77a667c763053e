<script lang="ts">
  /** A value from 0 to 100, drawn as a map's scale bar. */
  let { label, value, unit = '' }: { label: string; value: number; unit?: string } = $props();
</script>

<div role="meter" aria-label={label} aria-valuenow={value} aria-valuemin="0" aria-valuemax="100">
  <span>{label}</span><b>{value}{unit}</b>
  <span class="bar"><span class={{ low: value < 40 }} style:width="{value}%"></span></span>
</div>

<style>
  div {
    display: grid;
    flex: 1;
    grid-template-columns: 1fr auto;
    gap: 0.1rem 0.3rem;
    font-size: 0.78rem;
  }
  .bar {
    grid-column: 1 / -1;
    height: 7px;
    border: 1px solid var(--ink-soft);
    background: var(--paper);
  }
  .bar span {
    display: block;
    max-width: 100%;
    height: 100%;
    background: var(--good);
  }
  .bar .low {
    background: var(--accent);
  }
</style>
