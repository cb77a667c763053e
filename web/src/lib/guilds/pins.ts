import type { MapMarker } from '$lib/map/types';

/** Who placed a pin, and who else has changed it since. */
export function byline({ author, editor, editedAt }: MapMarker): string {
  const edited = editedAt && (!editor || editor.id !== author?.id);
  return `By ${author?.name ?? 'someone unknown'}${edited ? `, edited by ${editor?.name ?? 'someone now gone'}` : ''}`;
}
