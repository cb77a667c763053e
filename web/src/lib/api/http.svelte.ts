import { Client, fetchExchange, type AnyVariables } from '@urql/core';
import type { TadaDocumentNode } from 'gql.tada';
import { untrack } from 'svelte';
import { credentials } from './credentials.svelte';
import { ApiError, fromGraphQL } from './errors';
import { graphql } from './graphql';
import { backOff, reconnected } from './signals';

const TIMEOUT_MS = 30_000;
const Ping = graphql(`
  query Ping {
    __typename
  }
`);

export const connection = $state({ lost: false });

/** Runs a query. Never answers from a cache, and throws an `ApiError`. */
export function request<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables?: NoInfer<Variables>,
): Promise<Data> {
  return send('query', document, variables);
}

export async function send<Data, Variables>(
  kind: 'query' | 'mutation',
  document: TadaDocumentNode<Data, Variables>,
  variables?: Variables,
  headers: Record<string, string> = {},
): Promise<Data> {
  const token = untrack(() => credentials.token);
  // A shared client would join this request to a like one in flight, whose answer may predate a change.
  const client = new Client({
    url: '/graphql',
    exchanges: [fetchExchange],
    preferGetMethod: false,
    fetchOptions: { headers: { ...headers, authorization: `Bearer ${token ?? ''}` } },
  });
  const operation = client[kind]<Data>(document, (variables ?? {}) as AnyVariables);
  const { data, error } = await new Promise<Partial<Awaited<typeof operation>>>((resolve) => {
    const timer = setTimeout(() => {
      running.unsubscribe();
      resolve({});
    }, TIMEOUT_MS);
    const running = operation.subscribe((result) => {
      clearTimeout(timer);
      resolve(result);
    });
  });
  if (data && !error) return data;

  const [first] = error?.graphQLErrors ?? [];
  const failure = first ? fromGraphQL(first) : new ApiError('NETWORK', 'The server does not answer.');
  if (failure.isOutage) void awaitTheServer();
  if (failure.code === 'UNAUTHENTICATED' && token && token === credentials.token) {
    credentials.set(null, failure.message);
  }
  throw failure;
}

/** Whether the server answers at all. A failure starts the wait for it, and a refused token is dropped. */
export function ping(): Promise<boolean> {
  return request(Ping).then(
    () => true,
    (error: ApiError) => !error.isOutage,
  );
}

async function awaitTheServer(): Promise<void> {
  if (connection.lost) return;
  connection.lost = true;
  let attempt = 0;
  do await backOff(attempt++);
  while (!(await ping()));
  connection.lost = false;
  reconnected();
}
