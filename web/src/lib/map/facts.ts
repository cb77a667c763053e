/** What the inspector says of a hex. Null from the server is "not known"; an empty list is "none here". */
import type { ResultOf } from '$lib/api';
import { date, inWords, label } from '$lib/ui/format';
import type { InspectedTile } from './operations';

export type FullTile = NonNullable<NonNullable<ResultOf<typeof InspectedTile>['mapView']>['tile']>;

export interface Fact {
  name: string;
  /** Undefined where it is not known. */
  value?: string;
  /** What it means. */
  about?: string;
}

export const LEAD_TEXT = 'A lead: this hex is worth a look.';
const NONE = 'None here';
const plain = (name: string) => label(name).toLowerCase();

export function listed<T>(
  items: readonly T[] | null | undefined,
  describe: (item: T) => string,
): string | undefined {
  if (!items) return undefined;
  return items.length ? items.map(describe).join('; ') : NONE;
}

export function headline(tile: Pick<FullTile, 'terrain' | 'terrainKind' | 'biomeHint'>): string {
  if (tile.terrain) return label(tile.terrainKind ?? tile.terrain);
  return tile.biomeHint ? `Said to be ${plain(tile.biomeHint)}` : 'Unknown ground';
}

function travel({ passable, movementClass, travelMinutes, routeHint }: FullTile): string | undefined {
  if (!movementClass) return routeHint ? 'A route is said to run here' : undefined;
  return passable ? `${label(movementClass)}, ${travelMinutes} min` : 'Impassable';
}

function site({ site, elevationBand, resources }: FullTile): string | undefined {
  if (site)
    return `${site.name ? `${site.name}: ${plain(site.kind)}` : label(site.kind)}, ${plain(site.state)}`;
  if (resources) return NONE;
  return elevationBand ? 'None in plain sight' : undefined;
}

function hazards({ hazardLevel, hazardTags }: FullTile): string | undefined {
  if (!hazardLevel) return undefined;
  if (hazardLevel === 'LOW') return NONE;
  return `${label(hazardLevel)}: ${hazardTags?.length ? hazardTags.map(plain).join(', ') : 'kind not known'}`;
}

function dispute({ disputed, disputedFields, disputedSince }: FullTile): Fact[] {
  if (!disputed) return [];
  // An old dispute may have no record of its fields.
  const fields = disputedFields?.length ? label(inWords(disputedFields)) : undefined;
  return [
    {
      name: 'In dispute',
      value: fields && disputedSince ? `${fields}, since ${date(disputedSince)}` : fields,
    },
  ];
}

export const qualityInWords = ({ confidence, freshness, precision }: NonNullable<FullTile['quality']>) =>
  `Confidence ${confidence}, freshness ${freshness}, precision ${precision}`;

/** `custom` has the facts of the game's own fields. */
export function factsOf(tile: FullTile, custom: Fact[], roaming: boolean): Fact[] {
  const { quality, elevationBand, staleSince, staleAt, seenAt } = tile;
  const always: Fact[] = [
    ...dispute(tile),
    { name: 'Travel', value: travel(tile) },
    { name: 'Hazards', value: hazards(tile) },
    {
      name: 'Elevation',
      value: elevationBand
        ? `${label(elevationBand)}, ${Math.round((tile.waterCoverage ?? 0) * 100)}% water`
        : undefined,
    },
    { name: 'Visibility', value: listed(tile.visibilityTags, label)?.replace(NONE, 'Nothing of note') },
    { name: 'Site', value: site(tile) },
    {
      name: 'Resources',
      value: listed(tile.resources, (each) => `${label(each.kind)}, ${plain(each.yieldBand)}`),
    },
    {
      name: 'Creatures',
      about: roaming && tile.creatures?.length ? 'Those from a den roam, and may have moved on.' : undefined,
      value: listed(
        tile.creatures,
        (each) => `${label(each.kind)}, ${plain(each.density)}, ${plain(each.aggression)}`,
      ),
    },
    { name: 'Treasure', value: listed(tile.treasureFlags, label) },
  ];
  const sometimes = {
    Warnings: tile.warnings?.map((each) => `${label(each.kind)}, ${date(each.raisedAt)}`).join('; '),
    Quality: quality && qualityInWords(quality),
    'Site quality': tile.site?.quality && qualityInWords(tile.site.quality),
    Drift: tile.driftScore != null && `${tile.driftScore} a day`,
    'Stale since': staleSince && date(staleSince),
    'Goes stale': !staleSince && staleAt && date(staleAt),
    Seen: seenAt && `${date(seenAt)}${tile.firstHand ? ', in person' : ''}`,
  };
  return [
    ...always,
    ...custom,
    ...Object.entries(sometimes).flatMap(([name, value]) => (value ? [{ name, value }] : [])),
  ];
}

const NEXT_STEP: Record<FullTile['state'], string | undefined> = {
  UNKNOWN: 'March here to learn the terrain, survey nearby to see more, or consume a chart of it.',
  RUMORED: 'This is hearsay. March here to learn the terrain, or verify it to explore it fully.',
  TRAVERSED:
    'Survey from a hex beside it to see its height, hazards and any site. Explore it to find what it holds.',
  SURVEYED:
    'Explore it, by a route survey or an area sweep, to find resources, creatures and concealed sites.',
  EXPLORED: 'Put it on a chart to learn its confidence, freshness and precision.',
  CHARTED: undefined,
  STALE: 'This is what was last known. A site verification would make it fresh.',
};

/** For a game that moves its characters itself. */
const WITHOUT_EXPEDITIONS: typeof NEXT_STEP = {
  ...NEXT_STEP,
  UNKNOWN: 'Go there to learn the terrain, or consume a chart of it.',
  RUMORED: 'This is hearsay. Go there to learn the terrain.',
  TRAVERSED: 'A closer look would show its height, hazards and any site.',
  SURVEYED: 'Explore it to find resources, creatures and concealed sites.',
  STALE: 'This is what was last known. Exploring it again would make it fresh.',
};

/** Advice on how to learn more about a hex. */
export function nextStep(tile: FullTile, readsContent: boolean, expeditions: boolean): string | undefined {
  if (!readsContent && tile.elevationBand) return 'What it holds takes a key with the CONTENT_READ scope.';
  if (!tile.disputed) return (expeditions ? NEXT_STEP : WITHOUT_EXPEDITIONS)[tile.state];
  return `Two sources disagree about this hex. ${expeditions ? 'A site verification' : 'Exploring it'} would settle it.`;
}
