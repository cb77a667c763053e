import { mutate } from '$lib/api';
import type { Guild } from '$lib/guilds/queries';
import { toast } from '$lib/ui';
import { ArchiveChart } from './mutations';

export async function submitChart(
  chartId: string,
  { id, name, intake }: Pick<Guild, 'id' | 'name' | 'intake'>,
): Promise<void> {
  const { entry } = (await mutate(ArchiveChart, { input: { chartId, guildId: id, intake } })).archiveChart;
  toast(entry?.status === 'PENDING' ? `It awaits a curator of ${name}.` : `It is in the archive of ${name}.`);
}
