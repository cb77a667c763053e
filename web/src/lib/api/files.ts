/** The routes beside GraphQL, which carry pictures and files. Each call throws an `ApiError`. */
import { untrack } from 'svelte';
import { ping } from './client.svelte';
import { credentials } from './credentials.svelte';
import { ApiError, asApiError, fromGraphQL } from './errors';
import { invalidate } from './events';
import { link } from './paths';

/** `fetch` with the token, which goes to no other host. `path` is without the prefix. */
export async function fetchWithToken(path: string, init: RequestInit = {}): Promise<Response> {
  const url = new URL(link(path), location.origin);
  if (url.origin !== location.origin) throw new ApiError('UNKNOWN', `${path} is not on this server.`);
  const headers = new Headers(init.headers);
  headers.set('authorization', `Bearer ${untrack(() => credentials.token) ?? ''}`);
  const response = await fetch(url, { ...init, headers }).catch((error: unknown) => {
    if (init.signal?.aborted) throw asApiError(error);
    void ping();
    throw new ApiError('NETWORK', 'The server does not answer.');
  });
  if (response.ok) return response;
  if (response.status === 401) void ping();
  throw await errorFromResponse(response);
}

async function errorFromResponse(response: Response): Promise<ApiError> {
  const fallback = `The server answered ${response.status} ${response.statusText}`.trim() + '.';
  const type = response.headers.get('content-type') ?? '';
  const body = type.includes('json') ? await response.json().catch(() => null) : null;
  if (body?.errors?.[0]?.message) return fromGraphQL(body.errors[0]);
  const detail = type.startsWith('text/plain') ? await response.text() : body?.detail;
  return new ApiError(
    response.status === 409 ? 'CONFLICT' : 'UNKNOWN',
    typeof detail === 'string' && detail ? detail : fallback,
  );
}

/** Sends a file as the whole request body, then refetches every live query. */
export async function upload(path: string, file: Blob, method: 'POST' | 'PUT' = 'POST'): Promise<Response> {
  const response = await fetchWithToken(path, { method, body: file });
  invalidate();
  return response;
}

/** Fetches a path, and has the browser save the response under this file name. */
export async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await fetchWithToken(path)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads the object URL some time after the click, so it cannot be revoked at once.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
