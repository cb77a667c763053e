/** Roads and rivers. Each hex draws its own stretch, from the middle of one side to the middle of another. */
import { beside, centerOf, SIDES, type Hex } from '../hexes';
import { at, between, waver } from './pen';

/**
 * The sides by which a way leaves a hex. Three hexes that all touch would draw a triangle, so its
 * north-south side is left out, which the other two still join.
 */
export function exits(hex: Hex, carries: (hex: Hex) => boolean): number[] {
  const open = (side: number) => carries(beside(hex, side));
  return SIDES.filter((side) => open(side) && !(side % 3 === 1 && (open(side - 1) || open(side + 1))));
}

export function way(hex: Hex, sides: readonly number[], meander: number): string {
  const hub = waver(centerOf(hex), meander);
  const gates = sides.map((side) => at(between(hub, waver(centerOf(beside(hex, side)), meander))));
  const [first, ...others] = gates;
  if (!first) return `M${at({ x: hub.x - 6, y: hub.y + 2 })}q3-5 6-2t6-2`;
  if (!others.length) return `M${first}L${at(hub)}`;
  return others.map((gate) => `M${first}Q${at(hub)} ${gate}`).join('');
}

/** A river's last stretch, from the shore a little way into open water. */
export function mouth(hex: Hex, side: number, meander: number): string {
  const [from, to] = [waver(centerOf(hex), meander), waver(centerOf(beside(hex, side)), meander)];
  return `M${at(between(from, to))}L${at(between(from, to, 0.66))}`;
}

/** The ends of the ways into a hex, which leave its middle clear. */
export function approaches(hex: Hex, sides: readonly number[], meander: number): string {
  const hub = waver(centerOf(hex), meander);
  const ahead = sides.map((side) => waver(centerOf(beside(hex, side)), meander));
  return ahead.map((to) => `M${at(between(hub, to))}L${at(between(hub, to, 0.4))}`).join('');
}
