<script lang="ts">
  import { page } from '$app/state';
  import { link } from '$lib/api';
  import { Page } from '$lib/ui';
</script>

<Page title={page.status === 404 ? 'Off the edge of the map' : 'This page did not load'}>
  <p>
    {page.status === 404 ? 'There is no page at this address.' : 'Reload it to try again.'}
    <a href={link('/')}>Back to the map</a>
  </p>
</Page>
