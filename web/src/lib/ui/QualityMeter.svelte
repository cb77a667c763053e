<script lang="ts">
  import Meter from './Meter.svelte';

  let { quality }: { quality: { confidence: number; freshness: number; precision: number } } = $props();
</script>

<div class="cluster">
  <Meter label="Confidence" value={quality.confidence} />
  <Meter label="Freshness" value={quality.freshness} />
  <Meter label="Precision" value={quality.precision} />
</div>
