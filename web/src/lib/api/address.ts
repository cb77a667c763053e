import { goto } from '$app/navigation';
import { credentials } from './credentials.svelte';

/** The token in a link of the form `/#token=...`, if it is one. */
export function tokenIn(link: string): string | null {
  return new URLSearchParams(link.split('#')[1]).get('token');
}

/** Signs in by the address, if it holds a token. */
export function readAddress(): boolean {
  const token = tokenIn(location.hash);
  if (token !== null) credentials.set(token || null);
  return token !== null;
}

/** Signs in by the address, and takes the token out of it. The router must have started. */
export function clearAddress(): void {
  // The router's own `replaceState` would keep the old address, token and all, in the history entry's state.
  if (readAddress()) void goto(location.pathname + location.search, { replaceState: true, keepFocus: true });
}
