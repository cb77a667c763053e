<script lang="ts">
  import { HEAT } from './render/inks';
</script>

<div class="map-card" role="group" aria-label="Freshness">
  <p><span>Old</span><b>Freshness</b><span>Fresh</span></p>
  <ol>
    {#each HEAT as { from, colour } (from)}<li style:border-color={colour}>{from}</li>{/each}
  </ol>
</div>

<style>
  div {
    position: absolute;
    bottom: 54px;
    left: 12px;
    width: 204px;
    padding: 6px 10px;
  }
  p {
    display: flex;
    justify-content: space-between;
    font: italic 13px var(--serif);
  }
  ol {
    display: flex;
    margin: 2px 0 0;
    padding: 0;
    list-style: none;
  }
  li {
    flex: 1;
    border-top: 12px solid;
    font-size: 11px;
  }
</style>
