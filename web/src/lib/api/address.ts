import { credentials } from './credentials.svelte';

/** The token in a link of the form `/#token=...`, if it is one. */
export function tokenIn(link: string): string | null {
  return new URLSearchParams(link.split('#')[1]).get('token');
}

/**
 * Signs in by the address, now and whenever it changes, and takes the token out of it.
 * Call it before the router starts, so that the token never enters the router's history.
 */
export function watchAddress(): void {
  function take(): void {
    const token = tokenIn(location.hash);
    if (token === null) return;
    history.replaceState(history.state, '', location.pathname + location.search);
    credentials.set(token || null);
  }
  credentials.restore();
  take();
  addEventListener('popstate', take);
  addEventListener('hashchange', take);
}
