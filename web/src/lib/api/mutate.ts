import { tick } from 'svelte';
import type { TadaDocumentNode } from 'gql.tada';
import { send } from './client.svelte';
import { credentials } from './credentials.svelte';
import { ApiError } from './errors';
import { backOff, invalidate } from './events';

/** With the waits between them, these take about half a minute. */
const MAX_ATTEMPTS = 9;

interface Payload {
  errors?: { message: string; code?: string; field?: string[] | null }[];
}

/**
 * Runs a mutation, then refetches every live query. Retries share one idempotency key, so it takes effect
 * only once.
 * Select `errors { code message field }` in the payload: the first is thrown as an `ApiError`.
 */
export async function mutate<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  const data = await sendWithRetries(document, variables);
  const refetched = invalidate();
  const [refusal] = Object.values(data as Record<string, Payload>).flatMap((payload) => payload.errors ?? []);
  if (!refusal) return data;
  // A refusal often means that the screen was out of date. Redraw it first, or that could take the message away.
  await refetched;
  await tick();
  throw new ApiError(refusal.code ?? 'REFUSED', refusal.message, refusal.field);
}

async function sendWithRetries<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  // `crypto.randomUUID` is missing on a plain HTTP host other than localhost.
  const headers = { 'idempotency-key': crypto.getRandomValues(new Uint32Array(4)).join('-') };
  const { token } = credentials;
  for (let attempt = 0; attempt < MAX_ATTEMPTS && token === credentials.token; attempt++) {
    try {
      return await send('mutation', document, variables, headers);
    } catch (error) {
      if (!(error instanceof ApiError && error.isOutage)) throw error;
    }
    await backOff(attempt);
  }
  throw new ApiError(
    'NETWORK',
    'The server did not answer. When it is back, check whether this went through.',
  );
}
