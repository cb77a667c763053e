import type { ResultOf } from '$lib/api';
import type { Hex, Point } from './hexes';
import type { DrawnTile, MapAtlas, MapMarkers } from './operations';

export type { Hex } from './hexes';
export type MapTile = ResultOf<typeof DrawnTile>;
export type Atlas = ResultOf<typeof MapAtlas>['world']['atlas'];
export type MapMarker = NonNullable<ResultOf<typeof MapMarkers>['mapView']>['markers']['nodes'][number];

/**
 * The point at the centre of the viewport, in map coordinates, and the scale `k` in pixels per unit (d3-zoom's
 * name for it).
 */
export interface Viewport extends Point {
  k: number;
}

export interface MapPath {
  hexes: readonly Hex[];
  /** `route` is solid and the default, `plan` is dashed, `past` is dotted, and `charted` is thin. */
  style?: 'route' | 'plan' | 'past' | 'charted';
}

export interface MapAnnotation {
  hex: Hex;
  text: string | null;
  layer?: 'HAZARD' | 'SITE' | 'NOTE' | 'PIN';
}
