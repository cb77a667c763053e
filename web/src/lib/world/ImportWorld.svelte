<!--
@component
Has the server check a file and report on it, and only then offers to update or replace the world with it.
-->
<script lang="ts">
  import { ApiError, asApiError, fetchWithToken, invalidate } from '$lib/api';
  import { Button, Field, Form, toast } from '$lib/ui';
  import { asFirstWorld } from './first-world';
  import ReplaceDialog from './ReplaceDialog.svelte';

  interface Report {
    world: { name: string; columns: number; rows: number };
    read: string[];
    passedOver: string[];
    /** Only for an update. */
    changes?: string[];
  }

  const MAX_MIB = 256;
  const LAYOUTS = {
    '': 'As is usual for its columns',
    'odd-q': 'odd-q: flat-top, odd columns lower',
    'even-q': 'even-q: flat-top, even columns lower',
    'odd-r': 'odd-r: pointy-top, odd rows to the right',
    'even-r': 'even-r: pointy-top, even rows to the right',
    axial: 'axial: q and r, as the maps here show them',
  };

  /** Whether there is no world yet, and so nothing to replace. */
  let { first = false }: { first?: boolean } = $props();

  let file = $state<FileList | null>();
  let legend = $state<FileList | null>();
  let tileset = $state<FileList | null>();
  let template = $state<FileList | null>();
  let shift = $state(false);
  let layout = $state('');
  let purpose = $state<'update' | 'replace'>('update');
  let confirming = $state(false);
  /** What was last checked. Another choice of files has to be checked afresh. */
  let checked = $state.raw<{ of: object; report?: Report; fault?: string }>();
  const chosen = $derived({
    parts: { file, legend, tileset, template },
    shift,
    layout,
    update: !first && purpose === 'update',
  });
  const outcome = $derived(checked?.of === chosen ? checked : undefined);

  async function send(action: 'preview=true' | 'replace=true' | 'preview=false'): Promise<Report> {
    const body = new FormData();
    let bytes = 0;
    for (const [part, files] of Object.entries(chosen.parts))
      for (const each of files ?? []) {
        // A file that was saved again after it was chosen cannot be sent, which would look like an outage.
        await each
          .slice(0, 1)
          .arrayBuffer()
          .catch(() => {
            throw new ApiError('UNKNOWN', `${each.name} has changed or gone. Choose it again.`);
          });
        body.append(part, each);
        bytes += each.size;
      }
    if (bytes > MAX_MIB * 2 ** 20) throw new ApiError('UNKNOWN', `At most ${MAX_MIB} MiB can be sent.`);
    const options = `update=${chosen.update}&shift=${shift}${layout && `&layout=${layout}`}`;
    return (await fetchWithToken(`/world/import?${action}&${options}`, { method: 'POST', body })).json();
  }

  async function check() {
    const of = chosen;
    checked = await send('preview=true').then(
      (report) => ({ of, report }),
      (error: unknown) => ({ of, fault: asApiError(error).message }),
    );
  }

  async function makeFirstWorld() {
    toast(`Imported ${(await asFirstWorld(send('preview=false'))).world.name}.`);
  }

  async function update() {
    const { changes, world } = await send('preview=false');
    toast(changes?.length ? `Updated ${world.name}.` : 'Nothing was left to change.');
    checked = undefined;
    invalidate();
  }

  async function replace() {
    toast(`Imported ${(await send('replace=true')).world.name}.`);
    invalidate();
  }
</script>

<Form onsubmit={check}>
  {#if !first}
    <Field
      inline
      label="Update this world"
      hint="Only the file's hexes and columns change. Characters and places stay."
    >
      <input type="radio" name="purpose" value="update" bind:group={purpose} />
    </Field>
    <Field inline label="Replace this world" hint="All that it holds is deleted.">
      <input type="radio" name="purpose" value="replace" bind:group={purpose} />
    </Field>
  {/if}
  <Field
    label="File"
    hint="A spreadsheet (CSV, .xlsx or .ods), Text Mapper's text, a hexagonal Tiled map or a world file."
  >
    <input type="file" required bind:files={file} />
  </Field>
  <Field label="Legend" hint="Needed only if the check asks for one.">
    <input type="file" bind:files={legend} />
  </Field>
  <details>
    <summary>For a spreadsheet or Text Mapper</summary>
    <div class="stack">
      <Field label="Layout">
        <select bind:value={layout}>
          {#each Object.entries(LAYOUTS) as [value, text] (value)}<option {value}>{text}</option>{/each}
        </select>
      </Field>
      <Field inline label="Shift its hexes to start at column 0, row 0">
        <input type="checkbox" bind:checked={shift} />
      </Field>
    </div>
  </details>
  <details>
    <summary>For a Tiled map</summary>
    <div class="stack">
      <Field label="Tilesets"><input type="file" multiple bind:files={tileset} /></Field>
      <Field label="Templates"><input type="file" multiple bind:files={template} /></Field>
    </div>
  </details>
  <div class="cluster">
    <Button type="submit" variant="primary">Check the file</Button>
    <span class="muted">This changes nothing.</span>
  </div>
</Form>
{#if outcome?.fault}<pre role="alert">{outcome.fault}</pre>{/if}
{#snippet section(title: string, lines: string[])}
  <h3>{title}</h3>
  <ul>
    {#each lines as line, index (index)}<li class={{ warning: line.startsWith('Warning:') }}>
        {line}
      </li>{/each}
  </ul>
{/snippet}

{#if outcome?.report}
  {const { world, read, passedOver, changes } = $derived(outcome.report)}
  <div class="stack" role="status">
    {#if changes}
      {@render section(
        'What will change',
        changes.length ? changes : ['Nothing: the world already matches the file.'],
      )}
    {/if}
    {@render section(changes ? 'Read' : `${world.name}, ${world.columns} by ${world.rows} hexes`, read)}
    {#if passedOver.length}{@render section('Passed over', passedOver)}{/if}
  </div>
  <div>
    {#if first}
      <Button variant="primary" onclick={makeFirstWorld}>Make this the world</Button>
    {:else if !changes}
      <Button variant="danger" onclick={() => (confirming = true)}>Replace the world</Button>
    {:else if changes.length}
      <Button variant="primary" onclick={update}>Update the world</Button>
    {/if}
  </div>
{/if}
{#if confirming}
  <ReplaceDialog action="Delete it and import" onreplace={replace} onclose={() => (confirming = false)} />
{/if}

<style>
  summary {
    cursor: pointer;
  }
  details .stack {
    padding-top: 0.5rem;
  }
  ul {
    margin: 0;
    padding-left: 1.2rem;
  }
  .warning {
    color: var(--bad);
    font-weight: 600;
  }
  pre {
    margin: 0;
    color: var(--bad);
    font: 0.85rem/1.5 var(--mono);
    white-space: pre-wrap;
  }
</style>
