/** Addresses that open the map screen on something. */
import { link } from '$lib/api';
import type { Hex } from './hexes';

export const verifyLink = ({ q, r }: Hex) => link(`/?verify=${q},${r}`);
export const tripLink = ({ q, r }: Hex) => link(`/?go=${q},${r}`);

export function hexIn(url: URL, parameter: 'verify' | 'go'): Hex | undefined {
  const found = url.searchParams.get(parameter)?.match(/^(-?\d{1,5}),(-?\d{1,5})$/);
  return found ? { q: Number(found[1]), r: Number(found[2]) } : undefined;
}
