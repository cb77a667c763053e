/** What other features add to every map. To add to one map only, pass `MapView` the snippet of the same name. */
import type { Component } from 'svelte';
import CalledHere from '$lib/charts/CalledHere.svelte';
import Lettering from '$lib/charts/Lettering.svelte';
import Door from '$lib/places/Door.svelte';
import OverlaysHere from '$lib/overlays/OverlaysHere.svelte';
import PublishedOverlays from '$lib/overlays/PublishedOverlays.svelte';
import type { Hex, MapTile } from './types';

export interface DrawingProps {
  mapId: string;
  /** Pixels to a unit of the drawing. */
  k: number;
}

export interface HexProps {
  mapId: string;
  hex: Hex;
  /** Undefined on an UNKNOWN hex. */
  tile?: MapTile;
}

interface Addition {
  /** With one, the legend has a switch for its drawing. */
  name?: string;
  /** SVG in the drawing's units (see `centerOf`), over the routes and under the labels. */
  drawing?: Component<DrawingProps>;
  /** In the inspector, above the facts. */
  details?: Component<HexProps>;
  /** In the tooltip of a hex that has a site, a lead or a note. It may hold buttons. */
  tooltip?: Component<HexProps>;
}

export const ADDITIONS: Addition[] = [
  // One line for each feature.
  { name: 'Given names', drawing: Lettering, details: CalledHere },
  { details: Door, tooltip: Door },
  { name: 'Overlays', drawing: PublishedOverlays, details: OverlaysHere },
];
