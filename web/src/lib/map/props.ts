import type { Snippet } from 'svelte';
import type { Hex, MapAnnotation, MapMarker, MapPath, MapTile, Viewport } from './types';

/** What `MapView` takes. */
export interface MapProps {
  mapId: string;
  /** What to show first, and again whenever its value changes. By default, all that the map knows. */
  focus?: Hex | readonly Hex[] | null;
  /** Hexes to outline. */
  selected?: readonly Hex[];
  /** Lines through hexes. */
  paths?: readonly MapPath[];
  /** A chart's annotations. */
  annotations?: readonly MapAnnotation[];
  /** Shades each hex that has a quality by its freshness. */
  heat?: boolean;
  /** Called on a click or Enter. `tile` is undefined on an UNKNOWN hex. */
  onpick?: (hex: Hex, tile: MapTile | undefined) => void;
  /** Called on a click or Enter with Shift, to place a marker. With it, markers can be dragged too. */
  onmark?: (hex: Hex) => void;
  /** Bind two maps to one viewport, and they pan and zoom together. It may start undefined. */
  viewport?: Viewport;
  /** Whether picking a hex opens the inspector. */
  inspector?: boolean;
  /** Rendered in the inspector, for the inspected hex. */
  actions?: Snippet<[hex: Hex, tile: MapTile | undefined, markers: MapMarker[]]>;
  /** Rendered in the inspector, above the facts. */
  details?: Snippet<[hex: Hex, tile: MapTile | undefined]>;
  /** Rendered in the tooltip of a hex that has a site, a lead or a note. */
  tooltip?: Snippet<[hex: Hex, tile: MapTile | undefined]>;
  /** Extra SVG in map coordinates (see `centerOf`). `k` is the scale, in pixels per unit. */
  drawing?: Snippet<[k: number]>;
  /** HTML shown over the map and under its cards. It stays still while the map moves. */
  screenLayer?: Snippet;
  /** More switches for the legend. */
  switches?: Snippet;
  /** Whether the caption tells how much of the area is charted. */
  progress?: boolean;
  /** Whether a click also centres its hex. Turn it off while clicks paint or select. */
  centerOnPick?: boolean;
  /** Where the map's holder stands. */
  position?: Hex | null;
  /** The map's accessible name. */
  label?: string;
}
