/** Roads and rivers. Each hex draws its own stretch, from the middle of one side to the middle of another. */
import { centerOf, neighbour, SIDES, type Hex } from '../hexes';
import { between, jitter, svgPoint } from './paths';

/**
 * The sides by which a road or river leaves a hex. Three hexes that all touch would draw a triangle, so its
 * north-south link is left out: the other two links still join them.
 */
export function exits(hex: Hex, carries: (hex: Hex) => boolean): number[] {
  const open = (side: number) => carries(neighbour(hex, side));
  return SIDES.filter((side) => open(side) && !(side % 3 === 1 && (open(side - 1) || open(side + 1))));
}

export function way(hex: Hex, sides: readonly number[], meander: number): string {
  const hub = jitter(centerOf(hex), meander);
  const edgePoints = sides.map((side) =>
    svgPoint(between(hub, jitter(centerOf(neighbour(hex, side)), meander))),
  );
  const [first, ...others] = edgePoints;
  if (!first) return `M${svgPoint({ x: hub.x - 6, y: hub.y + 2 })}q3-5 6-2t6-2`;
  if (!others.length) return `M${first}L${svgPoint(hub)}`;
  return others.map((edgePoint) => `M${first}Q${svgPoint(hub)} ${edgePoint}`).join('');
}

/** A river's last stretch, from the shore a little way into open water. */
export function mouth(hex: Hex, side: number, meander: number): string {
  const [from, to] = [jitter(centerOf(hex), meander), jitter(centerOf(neighbour(hex, side)), meander)];
  return `M${svgPoint(between(from, to))}L${svgPoint(between(from, to, 0.66))}`;
}

/** Short stubs of road at a hex's edges, which leave its middle clear. */
export function approaches(hex: Hex, sides: readonly number[], meander: number): string {
  const hub = jitter(centerOf(hex), meander);
  const ahead = sides.map((side) => jitter(centerOf(neighbour(hex, side)), meander));
  return ahead.map((to) => `M${svgPoint(between(hub, to))}L${svgPoint(between(hub, to, 0.4))}`).join('');
}
