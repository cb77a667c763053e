import type { Component } from 'svelte';
import NewCharacterTool from '$lib/characters/NewCharacterTool.svelte';
import PlayersTool from '$lib/characters/PlayersTool.svelte';
import ChartsTool from '$lib/charts/master/ChartsTool.svelte';
import WayfindingTool from '$lib/expeditions/wayfinding/WayfindingTool.svelte';
import MarkersTool from '$lib/map/markers/MarkersTool.svelte';
import PlacesTool from '$lib/places/PlacesTool.svelte';
import TileArtTool from '$lib/world/art/TileArtTool.svelte';
import EventTool from '$lib/world/EventTool.svelte';
import ImportExportTool from '$lib/world/ImportExportTool.svelte';
import OverlaysTool from '$lib/world/overlays/OverlaysTool.svelte';
import PaintTool from '$lib/world/PaintTool.svelte';
import ReliefTool from '$lib/world/ReliefTool.svelte';
import RenameTool from '$lib/world/sites/RenameTool.svelte';
import InspectTool from './InspectTool.svelte';
import ModerationTool from './moderation/ModerationTool.svelte';
import type { WorkspaceState } from './workspace.svelte';

interface Tool {
  name: string;
  /** Mounted while the tool is chosen. */
  panel: Component<{ workspace: WorkspaceState }> | Component<Record<string, never>>;
  /** Whether it takes the whole page, in place of the maps. */
  wide?: boolean;
}

/** The tabs of the game master's page. */
export const TOOLS: Tool[] = [
  { name: 'Inspect', panel: InspectTool },
  { name: 'Paint', panel: PaintTool },
  { name: 'Markers', panel: MarkersTool },
  { name: 'Event', panel: EventTool },
  { name: 'Wayfinding', panel: WayfindingTool },
  { name: 'Character', panel: NewCharacterTool },
  { name: 'Players', panel: PlayersTool },
  { name: 'Rename', panel: RenameTool },
  { name: 'Places', panel: PlacesTool },
  { name: 'Relief', panel: ReliefTool, wide: true },
  { name: 'Tile art', panel: TileArtTool, wide: true },
  { name: 'Charts', panel: ChartsTool },
  { name: 'Overlays', panel: OverlaysTool },
  { name: 'Moderation', panel: ModerationTool, wide: true },
  { name: 'Import and export', panel: ImportExportTool, wide: true },
];
