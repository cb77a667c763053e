import { credentials } from '$lib/api/credentials.svelte';
import { link, withoutPrefix } from '$lib/api/paths';
import { signInFromUrl } from '$lib/api/token-link';

export function init(): void {
  // Opened past the proxy, the page has an address outside its prefix, which the router would reload for ever.
  const path = link(withoutPrefix(location.pathname));
  if (path !== location.pathname) history.replaceState(null, '', path + location.search + location.hash);
  if (!signInFromUrl()) credentials.restore();
}
