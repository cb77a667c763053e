<script lang="ts">
  import { mutate } from '$lib/api';
  import { audiences } from '$lib/characters/audiences';
  import AudienceSelect from '$lib/characters/AudienceSelect.svelte';
  import { coordsOf, hexName, type Hex } from '$lib/map/hexes';
  import { Button, Dialog, Form, toast } from '$lib/ui';
  import { PassRumor } from './operations';

  let { hex, onclose }: { hex: Hex; onclose: () => void } = $props();
  const contacts = audiences();
  let characterId = $state('');

  async function tell() {
    await mutate(PassRumor, { input: { characterId, hex: coordsOf(hex) } });
    toast('They have heard of it.');
    onclose();
  }
</script>

<Dialog title="Tell of {hexName(hex)}" {onclose}>
  <Form onsubmit={tell}>
    <p>
      You can tell someone in your party or one of your guilds, or, by their id, someone who stands on your
      hex while neither of you is underway.
    </p>
    <AudienceSelect options={contacts.companions} bind:id={characterId} />
    <p class="muted">
      They hear what kind of country it is, get a lead to each site that you know nearby, and see who told
      them.
    </p>
    <Button type="submit" variant="primary">Tell them</Button>
  </Form>
</Dialog>
