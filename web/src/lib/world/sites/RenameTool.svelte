<!-- @component Renames the world, or the site on the picked hex. -->
<script lang="ts">
  import { keepDraft, mutate, query, session } from '$lib/api';
  import { coordsOf, hexName } from '$lib/map/hexes';
  import type { WorkspaceState } from '$lib/master/workspace.svelte';
  import { Async, Button, Field, Form, label, toast } from '$lib/ui';
  import { EditAtlas, EditSite, TrueSite } from './operations';

  let { workspace }: { workspace: WorkspaceState } = $props();
  const hex = $derived(workspace.pickedHex && coordsOf(workspace.pickedHex));
  const found = query(TrueSite, () => hex ?? null);
  const site = $derived(found.data?.admin.site);

  const savedName = $derived(session.world.name);
  /** What has been typed and not saved: the world's name, and each site's by its key. */
  let typed = $state<{ world?: string; sites: Record<string, string> }>({ sites: {} });
  keepDraft(
    'rename',
    () => typed,
    (kept) => (typed = kept),
  );
  const worldName = $derived(typed.world ?? savedName);
  const name = $derived(site ? (typed.sites[site.key] ?? site.name ?? '') : '');
  let inAtlas = $state(true);

  async function renameWorld() {
    await mutate(EditAtlas, { input: { worldName } });
    typed.world = undefined;
    toast('The world is renamed.');
  }

  async function renameSite() {
    if (!hex) return;
    await mutate(EditSite, { input: { hex, name, inAtlas } });
    if (site) delete typed.sites[site.key];
    toast('The site is renamed. Others will learn of it when they next look.');
  }
</script>

<Form onsubmit={renameWorld}>
  <Field label="World's name">
    <input required maxlength="120" bind:value={() => worldName, (text) => (typed.world = text)} />
  </Field>
  <Button type="submit" disabled={worldName === savedName}>Rename the world</Button>
</Form>
{#if hex}
  <Async of={found} isEmpty={() => !site} empty="There is no site at {hexName(hex)}.">
    <Form onsubmit={renameSite}>
      <Field
        label="Site's name"
        hint="{label(site?.kind ?? '')} at {hexName(hex)}. It keeps its place, pictures and shops."
      >
        <input maxlength="120" bind:value={() => name, (text) => site && (typed.sites[site.key] = text)} />
      </Field>
      <Field inline label="In the atlas too, if it is listed">
        <input type="checkbox" bind:checked={inAtlas} />
      </Field>
      <Button type="submit" disabled={name === site?.name}>Rename the site</Button>
    </Form>
  </Async>
{:else}
  <p class="muted">To rename a site, pick it on a map.</p>
{/if}
