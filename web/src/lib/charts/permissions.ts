import { session } from '$lib/api';
import type { Cover } from './queries';

/**
 * Whether this key may pass a chart to someone else, which requires that it can read the chart. A cover does
 * not show whether a chart that is not FULL holds content, so the server may still refuse.
 */
export const maySend = (chart?: Pick<Cover, 'detail'> & { hasPlan?: boolean }) =>
  session.can('CHARTS_READ', 'MAP_READ') &&
  ((chart?.detail !== 'FULL' && !chart?.hasPlan) || session.can('CONTENT_READ'));
