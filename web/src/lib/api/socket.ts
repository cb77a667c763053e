import type { TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import { createClient, type Client } from 'graphql-ws';
import { untrack } from 'svelte';
import { ping } from './client.svelte';
import { credentials } from './credentials.svelte';
import { ApiError, fromGraphQL } from './errors';
import { backOff, reconnected } from './events';
import { link } from './paths';

const KEEP_ALIVE_MS = 10_000;
let current: { token: string | null; client: Client } | undefined;

export const socketUrl = () => location.origin.replace(/^http/, 'ws') + link('/graphql');

function connect(token: string | null): Client {
  let pongTimer: ReturnType<typeof setTimeout> | undefined;
  const client = createClient({
    url: socketUrl(),
    connectionParams: { token },
    lazyCloseTimeout: 3000,
    keepAlive: KEEP_ALIVE_MS,
    retryAttempts: Infinity,
    retryWait: backOff,
    shouldRetry: () => token === credentials.token,
    on: {
      connected: (_socket, _payload, wasRetry) => wasRetry && reconnected(),
      // A dead connection never closes by itself, so close it when a ping gets no pong.
      ping: (received) => {
        if (!received) pongTimer = setTimeout(() => client.terminate(), KEEP_ALIVE_MS);
      },
      pong: (received) => received && clearTimeout(pongTimer),
      closed: (event) => {
        clearTimeout(pongTimer);
        if ((event as CloseEvent).code !== 1000) void ping();
      },
    },
  });
  return client;
}

/**
 * Subscribes until the returned function is called, reconnecting whenever the connection drops.
 * Events are not replayed: pass `resyncFirst` to `mapChanged`, or catch up in `onReconnect`.
 * `onEnd` is called if the server ends the subscription, with the error if there was one.
 */
export function subscribe<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  onData: (data: Data) => void,
  onEnd?: (error?: ApiError) => void,
): () => void {
  const token = untrack(() => credentials.token);
  if (current?.token !== token) current = { token, client: connect(token) };
  const { client } = current;
  const payload = { query: print(document), variables: variables as Record<string, unknown> };
  let stopped = false;
  let attempt = 0;

  function ended(error?: ApiError): void {
    if (stopped) return;
    if (error?.isOutage || error?.code === 'RATE_LIMITED') {
      void backOff(attempt++).then(() => {
        if (!stopped && token === credentials.token) stop = start();
      });
      return;
    }
    if (error?.code === 'UNAUTHENTICATED') void ping();
    onEnd?.(error);
  }

  function start(): () => void {
    let failure: ApiError | undefined;
    return client.subscribe<Data>(payload, {
      next: ({ data, errors }) => {
        failure = errors?.length ? fromGraphQL(errors[0]) : undefined;
        if (!data || stopped) return;
        attempt = 0;
        onData(data);
      },
      error: (error) =>
        ended(
          Array.isArray(error) ? fromGraphQL(error[0]) : new ApiError('NETWORK', 'The connection closed.'),
        ),
      complete: () => ended(failure),
    });
  }

  let stop = start();
  return () => {
    stopped = true;
    stop();
  };
}
