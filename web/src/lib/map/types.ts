import type { ResultOf } from '$lib/api';
import type { Hex, Point } from './hexes';
import type { DrawnTile, MapAtlas, MapMarkers } from './operations';

export type { Hex } from './hexes';
export type MapTile = ResultOf<typeof DrawnTile>;
export type Atlas = ResultOf<typeof MapAtlas>['world']['atlas'];
export type MapMarker = NonNullable<ResultOf<typeof MapMarkers>['mapView']>['markers']['nodes'][number];

/** The point of the drawing at the middle of the map, and the pixels to a unit of it. */
export interface View extends Point {
  k: number;
}

export interface MapPath {
  hexes: readonly Hex[];
  /** `route` is solid and the default, `plan` is dashed, and `past` is dotted. */
  style?: 'route' | 'plan' | 'past';
}

export interface MapAnnotation {
  hex: Hex;
  text: string | null;
  layer?: 'HAZARD' | 'SITE' | 'NOTE';
}
