/** Entering a place, and travelling to it. */
import { goto } from '$app/navigation';
import { link, mutate, session } from '$lib/api';
import { coordsOf, hexName, type Hex } from '$lib/map/hexes';
import { toast } from '$lib/ui';
import { GeneratePlace, OpenSite, Travel } from './operations';

export const placeLink = (place: { id: string }) => link(`/places/${place.id}`);
export const mayEnter = () => !!session.character && session.can('EXPEDITIONS_WRITE', 'MAP_READ');
export const mayTravel = () => mayEnter() && session.world.expeditionsEnabled;

export async function travelTo(hex: Hex): Promise<void> {
  await mutate(Travel, { input: { kind: 'MARCH', target: coordsOf(hex), withParty: true } });
  toast(`You set out for ${hexName(hex)}.`);
  await goto(link('/'));
}

export async function openSite(hex: Hex): Promise<void> {
  const { opening, xpGained } = (await mutate(OpenSite, { input: { hex: coordsOf(hex) } })).openSite;
  if (xpGained) toast(`You go in, and gain ${xpGained} XP.`);
  if (opening?.place) await goto(placeLink(opening.place));
  else toast('You look around. There is nothing more inside.');
}

export async function generateAndEnter(hex: Hex): Promise<void> {
  const { place } = (await mutate(GeneratePlace, { input: { hex: coordsOf(hex) } })).generatePlace;
  if (place) await goto(placeLink(place));
}
