import { readAddress } from '$lib/api/address';
import { credentials } from '$lib/api/credentials.svelte';

export function init(): void {
  if (!readAddress()) credentials.restore();
}
