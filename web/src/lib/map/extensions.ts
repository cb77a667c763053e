/** What other features add to every map. To add to one map only, pass `MapView` the snippet of the same name. */
import type { Component } from 'svelte';
import NameLabels from '$lib/charts/writing/NameLabels.svelte';
import NamesHere from '$lib/charts/writing/NamesHere.svelte';
import SiteActions from '$lib/places/SiteActions.svelte';
import OverlaysHere from '$lib/world/overlays/OverlaysHere.svelte';
import PublishedOverlays from '$lib/world/overlays/PublishedOverlays.svelte';
import type { Hex, MapTile } from './types';

export interface DrawingProps {
  mapId: string;
  /** The scale: pixels per SVG unit. */
  k: number;
}

export interface HexProps {
  mapId: string;
  hex: Hex;
  /** Undefined on an UNKNOWN hex. */
  tile?: MapTile;
}

interface MapExtension {
  /** If it has a name, the legend shows a switch for its drawing. */
  name?: string;
  /** SVG in map coordinates (see `centerOf`), drawn over the routes. Its text goes through `addLabels`. */
  drawing?: Component<DrawingProps>;
  /** In the inspector, above the facts. */
  details?: Component<HexProps>;
  /** In the tooltip of a hex that has a site, a lead or a note. It may hold buttons. */
  tooltip?: Component<HexProps>;
}

export const EXTENSIONS: MapExtension[] = [
  // One line for each feature.
  { name: 'Given names', drawing: NameLabels, details: NamesHere },
  { details: SiteActions, tooltip: SiteActions },
  { name: 'Overlays', drawing: PublishedOverlays, details: OverlaysHere },
];
