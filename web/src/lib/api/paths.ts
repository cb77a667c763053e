/** The client may be served under a prefix, which the server writes into the page. */
import { resolve } from '$app/paths';

/** Such as `/fog`. Empty at the root. */
export const prefix = resolve('/').slice(0, -1);

/** The address of one of Fogline's pages, files or routes. Every link and `goto` needs it. */
export const link = (path: string) => prefix + path;

/** The reverse of `link`. */
export const withoutPrefix = (address: string) =>
  `${address}/`.startsWith(`${prefix}/`) ? address.slice(prefix.length) || '/' : address;

/** The whole URL that signs someone in with this token. */
export const signInLink = (token: string) => location.origin + link(`/#token=${token}`);
