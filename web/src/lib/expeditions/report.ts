import { sameHex } from '$lib/map/hexes';
import type { Hex, MapAnnotation } from '$lib/map/types';
import { inWords, label } from '$lib/ui/format';
import type { EndedExpedition } from './types';

/** The hexes that a party walked, which stop short of its path if it was blocked or recalled. */
export function walked({ start, path, endedOn, status, report }: EndedExpedition): Hex[] {
  const hexes = [start, ...path];
  if (!endedOn || status === 'STRAYED') return [];
  // An older report has no count of steps. A path may pass a hex twice, and only the first time is certain.
  const steps =
    report?.steps ?? (status === 'COMPLETED' ? path.length : hexes.findIndex((hex) => sameHex(hex, endedOn)));
  return hexes.slice(0, steps + 1);
}

/** The hex that a blocked party could not enter. */
export function blocker({ status, path, report }: EndedExpedition): Hex | undefined {
  return status === 'BLOCKED' && report?.steps != null ? path[report.steps] : undefined;
}

/** What the explored hexes held, a kind at a time. */
export function contents({ report }: EndedExpedition): [kind: string, hexes: Hex[]][] {
  const found = new Map<string, Hex[]>();
  for (const { hex, resources, creatures, treasureFlags } of report?.contents ?? [])
    for (const kind of new Set([...resources, ...creatures, ...treasureFlags].map(label)))
      found.set(kind, [...(found.get(kind) ?? []), hex]);
  return [...found];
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
