import { untrack } from 'svelte';
import { asApiError, type ApiError } from './errors';
import { onReconnect } from './events';
import { fetchWithToken } from './files';
import type { Loadable } from './query.svelte';

/**
 * Fetches a picture that needs the token, and gives an object URL for `<img src>`. Call it during component
 * setup.
 * It reloads when `path` changes, one request at a time, and keeps the last picture until the next arrives,
 * so that a slider can drive it. A null path clears it.
 */
export function picture(path: () => string | null | undefined): Loadable<string> {
  const latest = $derived(path() ?? null);
  const state = $state<{ data?: string; error?: ApiError; loading: boolean }>({ loading: false });
  let wantedPath: string | null = null;

  function show(blob?: Blob, error?: ApiError): void {
    if (state.data) URL.revokeObjectURL(state.data);
    state.data = blob && URL.createObjectURL(blob);
    state.error = error;
  }

  async function refetch(): Promise<void> {
    if (state.loading) return;
    state.loading = true;
    let requestedPath;
    while (wantedPath && wantedPath !== requestedPath) {
      requestedPath = wantedPath;
      try {
        show(await (await fetchWithToken(requestedPath)).blob());
      } catch (error) {
        show(undefined, asApiError(error));
      }
    }
    if (!wantedPath) show();
    state.loading = false;
  }

  $effect(() => {
    wantedPath = latest;
    void untrack(refetch);
  });
  $effect(() => {
    const stop = onReconnect(() => state.error && void refetch());
    return () => {
      stop();
      wantedPath = null;
      show();
    };
  });

  return Object.assign(state, { refetch }) as Loadable<string>;
}
