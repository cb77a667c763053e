import { sameHex } from '$lib/map/hexes';
import type { Hex, MapAnnotation } from '$lib/map/types';
import { inWords, label } from '$lib/ui/format';
import type { EndedExpedition } from './types';

/** The hexes that a party walked, which stop short of its path if it was blocked or recalled. */
export function walked({ start, path, endedOn, status }: EndedExpedition): Hex[] {
  const hexes = [start, ...path];
  if (!endedOn || status === 'STRAYED') return [];
  return hexes.slice(0, hexes.findLastIndex((hex) => sameHex(hex, endedOn)) + 1);
}

/** A report's finds, under their headings. */
export function findings({
  report,
}: EndedExpedition): Record<'Sites' | 'Leads' | 'Hazards' | 'Changes', MapAnnotation[]> {
  return {
    Sites:
      report?.sites.map(({ hex, kind, name }) => ({ hex, layer: 'SITE', text: name ?? label(kind) })) ?? [],
    Leads: report?.leads.map((hex) => ({ hex, layer: 'SITE', text: 'Worth a look' })) ?? [],
    Hazards:
      report?.hazards.map(({ hex, level, tags }) => ({
        hex,
        layer: 'HAZARD',
        text: tags?.length ? label(tags.join(', ')) : `${label(level)} hazard`,
      })) ?? [],
    Changes:
      report?.changes.map(({ hex, fields }) => ({
        hex,
        layer: 'NOTE',
        text: `Changed: ${inWords(fields)}`,
      })) ?? [],
  };
}
