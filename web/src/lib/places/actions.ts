/** Entering a place, and travelling to it. */
import { goto } from '$app/navigation';
import { link, mutate, request, session } from '$lib/api';
import { Preview } from '$lib/expeditions/operations';
import { coordsOf, hexName, type Hex } from '$lib/map/hexes';
import { confirm, count, duration, toast } from '$lib/ui';
import { GeneratePlace, OpenSite, Travel } from './operations';

export const placeLink = (place: { id: string }) => link(`/places/${place.id}`);
export const mayEnter = () => !!session.character && session.can('EXPEDITIONS_WRITE', 'MAP_READ');
export const mayTravel = () =>
  mayEnter() && session.can('EXPEDITIONS_READ') && session.world.expeditionsEnabled;

export async function travelTo(hex: Hex): Promise<void> {
  const input = { kind: 'MARCH', target: coordsOf(hex), withParty: true } as const;
  const { preview, errors } = (await request(Preview, { input, content: session.can('CONTENT_READ') }))
    .previewExpedition;
  if (!preview) throw new Error(errors[0]?.message);
  const { unknownHexes, safety } = preview.route;
  const message = [
    `It takes about ${duration(preview.estimatedMinutes)}.`,
    `By your map, the way is ${safety.rating.toLowerCase()}.`,
    unknownHexes ? `You know nothing of ${count(unknownHexes, 'hex', 'hexes')} on it.` : '',
  ].join(' ');
  if (!(await confirm({ title: `March to ${hexName(hex)}?`, message, action: 'Set out' }))) return;
  await mutate(Travel, { input });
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
