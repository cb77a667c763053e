<!-- @component A guild's initial on a hexagon, in a colour that follows from its name. -->
<script lang="ts">
  let { name }: { name: string } = $props();

  const COLOURS = ['--accent', '--water', '--good', '--warn'];
  const letters = $derived([...name.replace(/^the\s+/i, '')]);
  const colour = $derived(
    COLOURS[letters.reduce((sum, each) => sum + each.charCodeAt(0), 0) % COLOURS.length],
  );
</script>

<svg viewBox="-26 -23 52 46" width="52" height="46" aria-hidden="true">
  <path d="M25 0 12.5 21.65h-25L-25 0l12.5-21.65h25z" style:fill="var({colour})" />
  <path d="M21 0 10.5 18.2h-21L-21 0l10.5-18.2h21z" fill="none" style:stroke="var(--brass)" />
  <text y="7.5">{letters[0]?.toUpperCase()}</text>
</svg>

<style>
  svg {
    flex: none;
  }
  text {
    fill: var(--paper-light);
    font: 600 22px var(--serif);
    text-anchor: middle;
  }
</style>
