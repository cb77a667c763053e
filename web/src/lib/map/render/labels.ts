/** The styles of the map's labels, and where each goes so that none overprints another. */
import type { Point } from '../hexes';
import type { Size } from '../viewport';

interface LabelStyle {
  font: string;
  /** Between letters, in pixels. */
  spacing?: number;
  capitals?: boolean;
}

export const LABEL_STYLES = {
  region: { font: '18px', spacing: 5.4, capitals: true },
  area: { font: '13px', spacing: 2.6, capitals: true },
  town: { font: 'small-caps 700 15px', spacing: 0.45 },
  site: { font: 'italic 13px' },
  note: { font: 'italic 13px' },
  warning: { font: 'italic 700 13px' },
  given: { font: 'italic 600 14px', spacing: 0.7 },
  overlay: { font: 'italic 600 13px', spacing: 0.8 },
  wild: { font: 'italic 11px' },
} satisfies Record<string, LabelStyle>;
export type LabelStyleName = keyof typeof LABEL_STYLES;

export function cssOf(name: LabelStyleName): string {
  const { font, spacing = 0, capitals }: LabelStyle = LABEL_STYLES[name];
  return `font:${font} var(--serif);letter-spacing:${spacing}px${capitals ? ';text-transform:uppercase' : ''}`;
}

export interface Extent {
  width: number;
  /** Above and below the baseline. */
  ascent: number;
  descent: number;
}

const MAX_REMEMBERED = 5000;
const extents = new Map<string, Extent>();
let ruler: { context: CanvasRenderingContext2D; family: string } | undefined;

/** Measured, since the fonts are whichever the reader's system has. */
export function extentOf(text: string, name: LabelStyleName): Extent {
  const key = `${name} ${text}`;
  if (extents.has(key)) return extents.get(key)!;
  if (extents.size > MAX_REMEMBERED) extents.clear();
  const { context, family } = (ruler ??= {
    context: document.createElement('canvas').getContext('2d')!,
    family: getComputedStyle(document.documentElement).getPropertyValue('--serif'),
  });
  const { font, spacing = 0, capitals }: LabelStyle = LABEL_STYLES[name];
  context.font = `${font} ${family}`;
  const measured = context.measureText(capitals ? text.toUpperCase() : text);
  const extent = {
    width: measured.width * 1.03 + spacing * text.length,
    ascent: measured.fontBoundingBoxAscent,
    descent: measured.fontBoundingBoxDescent,
  };
  extents.set(key, extent);
  return extent;
}

/** By its centre, in pixels. */
export type Box = Point & Size;

/** Room for the halo around the letters. */
const GAP = 4;
export const overlaps = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + GAP && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + 1;

/** The upright box around a label whose baseline's middle is `shift` from `at`, turned about `at`. */
export function boxOf({ width, ascent, descent }: Extent, at: Point, shift: Point, degrees = 0): Box {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  const [height, down] = [ascent + descent, shift.y - (ascent - descent) / 2];
  return {
    x: at.x + shift.x * cos - down * sin,
    y: at.y + shift.x * sin + down * cos,
    width: width * Math.abs(cos) + height * Math.abs(sin),
    height: width * Math.abs(sin) + height * Math.abs(cos),
  };
}
