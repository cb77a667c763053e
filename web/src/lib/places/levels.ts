/** The four zoom levels, and what each shows. */
import type { Place, Zoom } from './operations';

export const ZOOMS: Zoom[] = ['CONTINENT', 'COUNTRY', 'STATE', 'CITY'];

export const isEncounter = (place: Pick<Place, 'kind'>) => ['SHOP', 'QUEST', 'COMBAT'].includes(place.kind);

/** Each level's scale, where 1 fills the frame. The world opens at its farthest, and a site with room to back away. */
export const scalesOf = (place: Place) => (place.kind === 'WORLD' ? [1, 2, 4, 8] : [0.5, 0.7, 1, 2]);

/** The index of the level nearest to a scale. An encounter has the last alone. */
export function levelAt(place: Place, scale: number): number {
  if (isEncounter(place)) return ZOOMS.length - 1;
  return scalesOf(place).filter((each, index, all) => index && scale > Math.sqrt(each * all[index - 1]))
    .length;
}

/** A level's own image, else the next farther, else the next nearer: as `Place.image` chooses. */
export function imageAt(place: Place, level: number) {
  const images = place.images ?? [];
  return images.findLast((each) => ZOOMS.indexOf(each.zoom) <= level) ?? images.at(0);
}
