<script lang="ts">
  import { untrack } from 'svelte';
  import { mutate } from '$lib/api';
  import { Button, Dialog, Field, Form } from '$lib/ui';
  import ShownOnce from '$lib/ui/ShownOnce.svelte';
  import { EditApp, RegisterApp, type App } from './app-operations';

  let { app, onclose }: { app?: App; onclose: () => void } = $props();
  let name = $state(untrack(() => app?.name ?? ''));
  let addresses = $state(untrack(() => app?.redirectUris.join('\n') ?? ''));
  let wantsSecret = $state(false);
  let secret = $state<string | null>(null);

  async function save() {
    const given = { name, redirectUris: addresses.trim().split(/\s+/) };
    const { saved } = app
      ? await mutate(EditApp, { input: { ...given, appId: app.id, newSecret: wantsSecret } })
      : await mutate(RegisterApp, { input: { ...given, withSecret: wantsSecret } });
    if (!(secret = saved.secret)) onclose();
  }
</script>

<Dialog title={app ? `Edit ${app.name}` : 'Register an app'} {onclose}>
  {#if secret}
    <ShownOnce label="Client secret" hint="Copy it now: it is not shown again." value={secret} />
    <Button variant="primary" onclick={onclose}>Done</Button>
  {:else}
    <Form onsubmit={save}>
      <Field label="Name" hint="Players see it when they sign in.">
        <input bind:value={name} required maxlength="120" />
      </Field>
      <Field label="Redirect addresses" hint="One on each line, exactly as the app will send it.">
        <textarea bind:value={addresses} required rows="3"></textarea>
      </Field>
      <Field
        label={app?.hasSecret ? 'Replace its secret' : 'It has a server, which can keep a secret'}
        inline
      >
        <input type="checkbox" bind:checked={wantsSecret} />
      </Field>
      <Button type="submit" variant="primary">{app ? 'Save' : 'Register'}</Button>
    </Form>
  {/if}
</Dialog>
