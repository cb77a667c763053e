import { createGraphiQLFetcher, type Fetcher } from '@graphiql/toolkit';
import { getOperationAST } from 'graphql';
import { createClient, type Client } from 'graphql-ws';
import { link } from '$lib/api';
import { socketUrl } from '$lib/api/socket';

/** Sends each operation with the key in the Headers tab, if it has one, and otherwise with `token`. */
export function createFetcher(token: string): { fetcher: Fetcher; dispose: () => void } {
  const post = createGraphiQLFetcher({ url: link('/graphql'), enableIncrementalDelivery: false });
  const sockets = new Map<string, Client>();

  const fetcher: Fetcher = (params, options) => {
    const typed = Object.entries(options?.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
    const headers = { authorization: `Bearer ${token}`, ...Object.fromEntries(typed) };
    const operation = options?.documentAST && getOperationAST(options.documentAST, params.operationName);
    if (operation?.operation !== 'subscription') return post(params, { ...options, headers });
    const used = String(headers.authorization)
      .replace(/^\s*bearer\s+/i, '')
      .trim();
    const socket = sockets.get(used) ?? createClient({ url: socketUrl(), connectionParams: { token: used } });
    sockets.set(used, socket);
    return socket.iterate(params) as ReturnType<Fetcher>;
  };
  return { fetcher, dispose: () => sockets.forEach((socket) => void socket.dispose()) };
}
