import { goto } from '$app/navigation';
import { credentials } from './credentials.svelte';

/** The token in a link of the form `/#token=...`, if it is one. */
export function tokenFromLink(link: string): string | null {
  return new URLSearchParams(link.split('#')[1]).get('token');
}

/** Signs in with the token in the page's URL. Returns whether there was one. */
export function signInFromUrl(): boolean {
  const token = tokenFromLink(location.hash);
  if (token !== null) credentials.set(token || null);
  return token !== null;
}

/** Signs in with the token in the page's URL, and removes it from there. The router must have started. */
export function signInAndCleanUrl(): void {
  // The router's own `replaceState` would keep the old address, token and all, in the history entry's state.
  if (signInFromUrl())
    void goto(location.pathname + location.search, { replaceState: true, keepFocus: true });
}
