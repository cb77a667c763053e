import { link } from '$lib/api';
import type { Hex } from '$lib/map/hexes';

/** The map screen, with a verification of the hex planned. */
export const verifyLink = ({ q, r }: Hex) => link(`/?verify=${q},${r}`);

export function hexToVerify(url: URL): Hex | undefined {
  const found = url.searchParams.get('verify')?.match(/^(-?\d{1,5}),(-?\d{1,5})$/);
  return found ? { q: Number(found[1]), r: Number(found[2]) } : undefined;
}
