import {
  Client,
  createRequest,
  fetchExchange,
  type AnyVariables,
  type Operation,
  type OperationResult,
} from '@urql/core';
import type { TadaDocumentNode } from 'gql.tada';
import { untrack } from 'svelte';
import { credentials } from './credentials.svelte';
import { ApiError, fromGraphQL } from './errors';
import { backOff, reconnected } from './events';
import { graphql } from './graphql';
import { link } from './paths';

const TIMEOUT_MS = 30_000;
const Ping = graphql(`
  query Ping {
    __typename
  }
`);

// No cache exchange: every request goes to the server.
const client = new Client({ url: link('/graphql'), exchanges: [fetchExchange], preferGetMethod: false });
let lastOperationKey = 0;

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
  // urql shares one response among queries in flight with the same key, which by default covers only the
  // document and variables. That response could be another token's, or predate a mutation, so no key is reused.
  const operation = client.createRequestOperation<Data>(
    kind,
    { ...createRequest<Data>(document, (variables ?? {}) as AnyVariables), key: ++lastOperationKey },
    { fetchOptions: { headers: { ...headers, authorization: `Bearer ${token ?? ''}` } } },
  );
  const { data, error } = await execute(operation);
  if (data && !error) return data;

  const [first] = error?.graphQLErrors ?? [];
  const failure = first ? fromGraphQL(first) : new ApiError('NETWORK', 'The server does not answer.');
  if (failure.isOutage) void waitForServer();
  if (failure.code === 'UNAUTHENTICATED' && token && token === credentials.token) {
    credentials.set(null, failure.message);
  }
  throw failure;
}

/** Resolves with the operation's result, or with an empty one on a timeout. */
function execute<Data>(operation: Operation<Data>): Promise<Partial<OperationResult<Data>>> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => finish({}), TIMEOUT_MS);
    const subscription = client.executeRequestOperation(operation).subscribe(finish);

    function finish(result: Partial<OperationResult<Data>>): void {
      clearTimeout(timer);
      // The client keeps a query and its result in memory until it is unsubscribed.
      subscription.unsubscribe();
      resolve(result);
    }
  });
}

/**
 * Whether the server is reachable. As with any request, an outage starts the retries, and a refused token is
 * dropped.
 */
export function ping(): Promise<boolean> {
  return request(Ping).then(
    () => true,
    (error: ApiError) => !error.isOutage,
  );
}

async function waitForServer(): Promise<void> {
  if (connection.lost) return;
  connection.lost = true;
  let attempt = 0;
  do await backOff(attempt++);
  while (!(await ping()));
  connection.lost = false;
  reconnected();
}
