/** Listens to something that happens. Returns the function that stops listening. */
export type Listen = (listener: () => void) => () => void;

function signal(): [Listen, () => void] {
  const listeners = new Set<() => void>();
  return [
    (listener) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    () => [...listeners].forEach((listener) => listener()),
  ];
}

/** Whatever was read may be out of date: after a mutation, an expedition's end or a reconnection, and now and then. */
export const [onInvalidate, invalidate] = signal();

/** The server answers again, after a time when it did not. */
export const [onReconnect, reconnected] = signal();
onReconnect(invalidate);

/** Waits longer for each attempt, up to five seconds, with jitter so that clients do not return as one. */
export function backOff(attempt: number): Promise<void> {
  const wait = Math.min(5000, 400 * 2 ** attempt) * (0.75 + Math.random() / 4);
  return new Promise((resolve) => setTimeout(resolve, wait));
}
