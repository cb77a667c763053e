/** Adds a listener to an event. Returns the function that removes it. */
export type Listen = (listener: () => unknown) => () => void;

/** Firing it resolves once every listener has finished. */
function createEvent(): [Listen, () => Promise<unknown>] {
  const listeners = new Set<() => unknown>();
  return [
    (listener) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    () => Promise.allSettled([...listeners].map((listener) => listener())),
  ];
}

/** Fired when fetched data may be out of date: after a mutation, news, a reconnection or a return to the tab. */
export const [onInvalidate, invalidate] = createEvent();

/** Fired when the server is reachable again after an outage. */
export const [onReconnect, reconnected] = createEvent();
onReconnect(invalidate);

/** Exponential backoff of up to five seconds, with jitter so that clients do not all retry together. */
export function backOff(attempt: number): Promise<void> {
  const wait = Math.min(5000, 400 * 2 ** attempt) * (0.75 + Math.random() / 4);
  return new Promise((resolve) => setTimeout(resolve, wait));
}
