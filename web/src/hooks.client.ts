import { credentials } from '$lib/api/credentials.svelte';
import { signInFromUrl } from '$lib/api/token-link';

export function init(): void {
  if (!signInFromUrl()) credentials.restore();
}
