import { hexAt, rowOf, type Hex } from '../hexes';

export const KEY_HELP =
  'Arrow keys move from hex to hex, five at a time with Shift. Enter picks the hex. Plus and minus zoom.';
export const MARK_HELP = 'Shift and Enter place a marker.';

const ARROWS: Record<string, [columns: number, rows: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const ZOOM_KEYS: Record<string, number | undefined> = { '+': 1.6, '=': 1.6, '-': 1 / 1.6 };

/** Where an arrow key leads from a hex. Undefined for any other key. */
export function stepFrom(hex: Hex, { key, shiftKey }: KeyboardEvent): Hex | undefined {
  const arrow = ARROWS[key];
  const stride = shiftKey ? 5 : 1;
  return arrow && hexAt(hex.q + arrow[0] * stride, rowOf(hex) + arrow[1] * stride);
}
