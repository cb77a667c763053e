/** The four zoom levels, and what each shows. */
import type { Place, Zoom } from './operations';

export const ZOOMS: Zoom[] = ['CONTINENT', 'COUNTRY', 'STATE', 'CITY'];

export const isEncounter = (place: Pick<Place, 'kind'>) => ['SHOP', 'QUEST', 'COMBAT'].includes(place.kind);

/**
 * Each level's scale, where 1 fills the frame. The world opens fully zoomed out, and a site two levels in.
 */
export const scalesOf = (place: Pick<Place, 'kind'>) =>
  place.kind === 'WORLD' ? [1, 2, 4, 8] : [0.5, 0.7, 1, 2];

/** The index of the level nearest to a scale. An encounter has only the last level. */
export function levelAt(place: Pick<Place, 'kind'>, scale: number): number {
  if (isEncounter(place)) return ZOOMS.length - 1;
  return scalesOf(place).filter((each, index, all) => index && scale > Math.sqrt(each * all[index - 1]))
    .length;
}

/**
 * The image for a level, chosen as `Place.image` does: its own, or else a more zoomed-out one, or else any.
 */
export function imageAt(place: Pick<Place, 'images'>, level: number) {
  const images = place.images ?? [];
  return images.findLast((each) => ZOOMS.indexOf(each.zoom) <= level) ?? images.at(0);
}
