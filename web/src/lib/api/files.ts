/** The routes beside GraphQL, which carry pictures and files. Each call throws an `ApiError`. */
import { untrack } from 'svelte';
import { credentials } from './credentials.svelte';
import { ApiError, asApiError, fromGraphQL } from './errors';
import { ping } from './http.svelte';
import { invalidate } from './signals';

/** `fetch` with the token, which goes to no other host. */
export async function fetchOwn(path: string, init: RequestInit = {}): Promise<Response> {
  const url = new URL(path, location.origin);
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
  throw await refusalIn(response);
}

async function refusalIn(response: Response): Promise<ApiError> {
  const fallback = `The server answered ${response.status} ${response.statusText}`.trim() + '.';
  const type = response.headers.get('content-type') ?? '';
  const body = type.includes('json') ? await response.json().catch(() => null) : null;
  if (body?.errors?.[0]?.message) return fromGraphQL(body.errors[0]);
  const said = type.startsWith('text/plain') ? await response.text() : body?.detail;
  return new ApiError('UNKNOWN', typeof said === 'string' && said ? said : fallback);
}

/** Sends a file as the whole body, then has every live query read again. */
export async function upload(path: string, file: Blob, method: 'POST' | 'PUT' = 'POST'): Promise<Response> {
  const response = await fetchOwn(path, { method, body: file });
  invalidate();
  return response;
}

/** Saves what a path answers as a file of this name. */
export async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await fetchOwn(path)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
