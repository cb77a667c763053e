<!--
@component
Has the server check a file and report on it, and only then offers to replace the world with it.
-->
<script lang="ts">
  import { ApiError, asApiError, fetchWithToken, invalidate, session } from '$lib/api';
  import { Button, confirm, Field, Form, toast } from '$lib/ui';
  import { asFirstWorld } from './first-world';

  interface Report {
    world: { name: string; columns: number; rows: number };
    read: string[];
    passedOver: string[];
  }

  const MAX_MIB = 256;

  /** Whether there is no world yet, and so nothing to replace. */
  let { first = false }: { first?: boolean } = $props();

  let file = $state<FileList | null>();
  let legend = $state<FileList | null>();
  let tileset = $state<FileList | null>();
  let template = $state<FileList | null>();
  let shift = $state(false);
  /** What was last checked. Another choice of files has to be checked afresh. */
  let checked = $state.raw<{ of: object; report?: Report; fault?: string }>();
  const chosen = $derived({ parts: { file, legend, tileset, template }, shift });
  const outcome = $derived(checked?.of === chosen ? checked : undefined);

  async function send(action: 'preview=true' | 'replace=true' | 'replace=false'): Promise<Report> {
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
    return (await fetchWithToken(`/world/import?${action}&shift=${shift}`, { method: 'POST', body })).json();
  }

  async function check() {
    const of = chosen;
    checked = await send('preview=true').then(
      (report) => ({ of, report }),
      (error: unknown) => ({ of, fault: asApiError(error).message }),
    );
  }

  async function makeFirstWorld() {
    toast(`Imported ${(await asFirstWorld(send('replace=false'))).world.name}.`);
  }

  async function replace() {
    const agreed = await confirm({
      title: `Delete ${session.world.name}?`,
      message: 'Its characters, and all that they own and know, go with it. This cannot be undone.',
      action: 'Delete it and import',
      danger: true,
    });
    if (!agreed) return;
    toast(`Imported ${(await send('replace=true')).world.name}.`);
    invalidate();
  }
</script>

<Form onsubmit={check}>
  <Field label="File" hint="A spreadsheet saved as CSV, a world file, or a hexagonal Tiled map.">
    <input type="file" required bind:files={file} />
  </Field>
  <details>
    <summary>For a Tiled map</summary>
    <div class="stack">
      <Field label="Legend"><input type="file" bind:files={legend} /></Field>
      <Field label="Tilesets"><input type="file" multiple bind:files={tileset} /></Field>
      <Field label="Templates"><input type="file" multiple bind:files={template} /></Field>
    </div>
  </details>
  <Field inline label="Shift a spreadsheet's hexes to start at column 0, row 0">
    <input type="checkbox" bind:checked={shift} />
  </Field>
  <div class="cluster">
    <Button type="submit" variant="primary">Check the file</Button>
    <span class="muted">This changes nothing.</span>
  </div>
</Form>
{#if outcome?.fault}<pre role="alert">{outcome.fault}</pre>{/if}
{#if outcome?.report}
  {const { world, read, passedOver } = $derived(outcome.report)}
  <div class="stack" role="status">
    <h3>{world.name}, {world.columns} by {world.rows} hexes</h3>
    <ul>
      {#each read as line, index (index)}<li>{line}</li>{/each}
    </ul>
    {#if passedOver.length}
      <h3>Passed over</h3>
      <ul>
        {#each passedOver as line, index (index)}<li>{line}</li>{/each}
      </ul>
    {/if}
  </div>
  <div>
    {#if first}<Button variant="primary" onclick={makeFirstWorld}>Make this the world</Button>{:else}<Button
        variant="danger"
        onclick={replace}
      >
        Replace the world
      </Button>{/if}
  </div>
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
  pre {
    margin: 0;
    color: var(--bad);
    font: 0.85rem/1.5 var(--mono);
    white-space: pre-wrap;
  }
</style>
