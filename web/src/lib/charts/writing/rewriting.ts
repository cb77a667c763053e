/** Changing what is written on a chart. The API replaces a whole list, so each change starts from a fresh read. */
import { mutate, request, session, type VariablesOf } from '$lib/api';
import { coordsOf, sameHex } from '$lib/map/hexes';
import { EditChart } from '../mutations';
import { ChartDetails, type Chart } from '../queries';
import { featureKey, type Feature, type Written } from './writing';

type Note = Omit<NonNullable<Chart['annotations']>[number], 'id'>;
type Changes = Omit<VariablesOf<typeof EditChart>['input'], 'chartId'>;

let latest: Promise<unknown> = Promise.resolve();

/** Waits for the change before it, so that two quick clicks do not undo each other. */
export function rewrite(chartId: string, change: (chart: Chart) => Changes): Promise<unknown> {
  async function run() {
    const { chart } = await request(ChartDetails, {
      id: chartId,
      trade: false,
      map: session.can('MAP_READ'),
    });
    if (!chart) throw new Error('That chart is no longer yours to write on.');
    await mutate(EditChart, { input: { chartId, ...change(chart) } });
  }
  return (latest = latest.then(run, run));
}

/** Only the annotations that the maker can read are sent: the server keeps the others. */
function rewriteNotes(chartId: string, change: (notes: Note[]) => Note[]) {
  return rewrite(chartId, (chart) => ({
    annotations: change(chart.annotations ?? []).flatMap(({ hex, layer, text, language }) =>
      text === null ? [] : [{ hex: coordsOf(hex), layer, text, language: language || null }],
    ),
  }));
}

export const annotate = (chartId: string, note: Note) => rewriteNotes(chartId, (notes) => [...notes, note]);

export const erase = (chartId: string, { hex, layer, text }: Note) =>
  rewriteNotes(chartId, (notes) => {
    const index = notes.findIndex((it) => sameHex(it.hex, hex) && it.layer === layer && it.text === text);
    return notes.filter((_, each) => each !== index);
  });

/** Sets a feature's name on a chart. Null removes it. */
export const rename = (chartId: string, feature: Feature, name: Written | null) =>
  rewrite(chartId, (chart) => {
    const others = (chart.names ?? []).filter((each) => featureKey(each) !== featureKey(feature));
    const names = [...others, { ...feature, name }].flatMap(({ name, hexes, siteKind }) => {
      const where = siteKind && hexes[0] ? { site: coordsOf(hexes[0]) } : { hexes: hexes.map(coordsOf) };
      return name?.text ? [{ text: name.text, language: name.language || null, ...where }] : [];
    });
    return { names };
  });
