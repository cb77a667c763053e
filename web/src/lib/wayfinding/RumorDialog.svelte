<script lang="ts">
  import { mutate } from '$lib/api';
  import { bare, hexName, type Hex } from '$lib/map/hexes';
  import { Button, Dialog, Field, Form, toast } from '$lib/ui';
  import { PassRumor } from './operations';

  interface Props {
    hex: Hex;
    /** Whom to suggest. */
    companions: readonly { id: string; name: string }[];
    onclose: () => void;
  }

  let { hex, companions, onclose }: Props = $props();
  const list = $props.id();
  let characterId = $state('');

  async function tell() {
    await mutate(PassRumor, { input: { characterId: characterId.trim(), hex: bare(hex) } });
    toast('They have heard of it.');
    onclose();
  }
</script>

<Dialog title="Tell of {hexName(hex)}" {onclose}>
  <Form onsubmit={tell}>
    <Field
      label="Character's id"
      hint="They hear what kind of country it is, and get a lead to each site that you know nearby."
    >
      <input required {list} bind:value={characterId} />
    </Field>
    <datalist id={list}>
      {#each companions as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </datalist>
    <Button type="submit" variant="primary">Tell them</Button>
  </Form>
</Dialog>
