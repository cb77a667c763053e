import { centerOf, distance, lineTo, ROW_HEIGHT, sameHex, type Hex, type Point } from '$lib/map/hexes';
import { outline, svgPoint } from '$lib/map/render/paths';
import type { Draft } from './operations';

/** All that it takes to draw an overlay, whether published, drafted or still being drawn. */
export type Figure = Pick<Draft, 'name' | 'shape' | 'style' | 'color' | 'hexes'>;

export const pathOf = ({ shape, hexes }: Figure) =>
  shape === 'REGION' ? outline(hexes) : `M${hexes.map(centerOf).map(svgPoint).join('L')}`;

/**
 * Where an overlay's name goes: along a line's longest segment, or above a region, clear of the names inside
 * it.
 */
export function labelOf({ shape, hexes }: Figure): Point & { angle: number } {
  if (shape === 'REGION' || hexes.length < 2) {
    const points = hexes.map(centerOf);
    const top = Math.min(...points.map(({ y }) => y));
    const north = points.filter(({ y }) => y === top);
    return { x: north[north.length >> 1].x, y: top - ROW_HEIGHT / 2, angle: 0 };
  }
  const lengths = hexes.slice(1).map((hex, index) => distance(hexes[index], hex));
  const longest = lengths.indexOf(Math.max(...lengths));
  const [a, b] = hexes.slice(longest, longest + 2).map(centerOf);
  const angle = (Math.atan((b.y - a.y) / (b.x - a.x)) * 180) / Math.PI;
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, angle };
}

export function covers({ shape, hexes }: Figure, hex: Hex): boolean {
  const isIt = (each: Hex) => sameHex(each, hex);
  return (
    hexes.some(isIt) ||
    (shape === 'LINE' && hexes.slice(1).some((end, index) => lineTo(hexes[index], end).some(isIt)))
  );
}
