import { untrack } from 'svelte';
import { asApiError, type ApiError } from './errors';
import { fetchOwn } from './files';
import type { Loadable } from './query.svelte';
import { onReconnect } from './signals';

/**
 * A picture that takes the token to read, as an address for `<img src>`. Make it while a component starts.
 * It follows `path`, one request at a time, and keeps the last picture until the next has come, so that a
 * slider may drive it. A null path clears it.
 */
export function picture(path: () => string | null | undefined): Loadable<string> {
  const latest = $derived(path() ?? null);
  const state = $state<{ data?: string; error?: ApiError; loading: boolean }>({ loading: false });
  let wanted: string | null = null;

  function show(blob?: Blob, error?: ApiError): void {
    if (state.data) URL.revokeObjectURL(state.data);
    state.data = blob && URL.createObjectURL(blob);
    state.error = error;
  }

  async function refetch(): Promise<void> {
    if (state.loading) return;
    state.loading = true;
    let asked;
    while (wanted && wanted !== asked) {
      asked = wanted;
      try {
        show(await (await fetchOwn(asked)).blob());
      } catch (error) {
        show(undefined, asApiError(error));
      }
    }
    if (!wanted) show();
    state.loading = false;
  }

  $effect(() => {
    wanted = latest;
    void untrack(refetch);
  });
  $effect(() => {
    const stop = onReconnect(() => state.error && void refetch());
    return () => {
      stop();
      wanted = null;
      show();
    };
  });

  return Object.assign(state, { refetch }) as Loadable<string>;
}
