import type { TadaDocumentNode } from 'gql.tada';
import { credentials } from './credentials.svelte';
import { ApiError } from './errors';
import { send } from './http.svelte';
import { backOff, invalidate } from './signals';

/** About half a minute of them. */
const ATTEMPTS = 9;

interface Payload {
  errors?: { message: string; code?: string; field?: string[] | null }[];
}

/**
 * Runs a mutation once, however often the connection drops, then has every live query read again.
 * Select `errors { code message field }` in the payload: the first is thrown as an `ApiError`.
 */
export async function mutate<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  const data = await sendOnce(document, variables);
  // After a refusal too, which often means that the screen was out of date.
  invalidate();
  const [refusal] = Object.values(data as Record<string, Payload>).flatMap((payload) => payload.errors ?? []);
  if (refusal) throw new ApiError(refusal.code ?? 'REFUSED', refusal.message, refusal.field);
  return data;
}

async function sendOnce<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  // `crypto.randomUUID` is missing on a plain HTTP host other than localhost.
  const headers = { 'idempotency-key': crypto.getRandomValues(new Uint32Array(4)).join('-') };
  const { token } = credentials;
  for (let attempt = 0; attempt < ATTEMPTS && token === credentials.token; attempt++) {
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
