import type { Component } from 'svelte';
import Belongings from '$lib/charts/master/Belongings.svelte';
import Places from '$lib/places/Panel.svelte';
import Overlays from '$lib/overlays/Overlays.svelte';
import Transfers from '$lib/transfers/Transfers.svelte';
import type { Desk } from './desk.svelte';
import Inspect from './Inspect.svelte';
import Markers from './Markers.svelte';
import NewCharacter from './NewCharacter.svelte';
import Paint from './Paint.svelte';
import RaiseEvent from './RaiseEvent.svelte';
import Relief from './Relief.svelte';
import Wayfinding from './Wayfinding.svelte';

interface Tool {
  name: string;
  /** Mounted while the tool is chosen. */
  panel: Component<{ desk: Desk }> | Component<Record<string, never>>;
  /** Whether it takes the whole page, in place of the maps. */
  wide?: boolean;
}

/** The tabs of the game master's page. */
export const TOOLS: Tool[] = [
  { name: 'Inspect', panel: Inspect },
  { name: 'Paint', panel: Paint },
  { name: 'Markers', panel: Markers },
  { name: 'Event', panel: RaiseEvent },
  { name: 'Wayfinding', panel: Wayfinding },
  { name: 'Character', panel: NewCharacter },
  { name: 'Places', panel: Places },
  { name: 'Relief', panel: Relief, wide: true },
  { name: 'Charts', panel: Belongings },
  { name: 'Overlays', panel: Overlays },
  { name: 'Import and export', panel: Transfers, wide: true },
];
