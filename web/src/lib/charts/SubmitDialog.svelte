<script lang="ts">
  import { goto } from '$app/navigation';
  import { graphql, link, query } from '$lib/api';
  import { maySubmit } from '$lib/guilds/permissions';
  import { Async, Button, Dialog, Field, Form } from '$lib/ui';
  import { submitChart } from './submitting';

  let { chartId, onclose }: { chartId: string; onclose: () => void } = $props();

  const Archives = graphql(`
    query OpenArchives {
      viewer {
        character {
          guilds {
            id
            name
            intake
            merging
            membership {
              permissions
            }
          }
        }
      }
    }
  `);
  const mine = query(Archives);
  const guilds = $derived(
    mine.data?.viewer.character?.guilds?.filter(
      (each) => each.membership?.permissions.includes('SUBMIT') && maySubmit(each),
    ) ?? [],
  );
  let guildId = $state<string>();
  const guild = $derived(guilds.find((each) => each.id === guildId) ?? guilds[0]);

  async function submit() {
    const { intake } = guild;
    await submitChart(chartId, guild);
    if (intake === 'ORIGINAL') await goto(link('/charts'));
    else onclose();
  }
</script>

<Dialog title="Submit to an archive" {onclose}>
  <Async
    of={mine}
    isEmpty={() => !guilds.length}
    empty="No guild takes submissions from you, or from this key."
  >
    <Form onsubmit={submit}>
      <Field label="Guild">
        <select bind:value={() => guild.id, (id) => (guildId = id)}>
          {#each guilds as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </Field>
      <p>
        {#if guild.intake === 'ORIGINAL'}<strong>This guild keeps the chart itself, for good.</strong>
        {:else}This guild takes a copy, made at your skill. You keep the chart.{/if}
        {guild.merging === 'CURATED'
          ? 'A curator decides whether it joins their map.'
          : 'It joins their map at once.'}
      </p>
      <Button type="submit" variant="primary">Submit it</Button>
    </Form>
  </Async>
</Dialog>
