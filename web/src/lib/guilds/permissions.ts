/** Decides which actions the screens show. The server checks again on every request. */
import { session } from '$lib/api';
import { maySend } from '$lib/charts/permissions';
import type { Guild } from './queries';

type Membership = NonNullable<Guild['membership']>;
export type Rank = Membership['rank'];
export type Permission = Membership['permissions'][number];

export const RANKS: Rank[] = ['MEMBER', 'OFFICER', 'LEADER'];
export const PERMISSIONS: Permission[] = ['READ', 'SUBMIT', 'COPY_OUT', 'CURATE'];

export const may = ({ membership }: Guild, ...needed: Permission[]) =>
  session.can('GUILD_WRITE') && needed.every((each) => membership?.permissions.includes(each));

/** Submitting to an archive that keeps originals gives the chart away, so it also needs CHARTS_WRITE. */
export const maySubmit = ({ intake }: Pick<Guild, 'intake'>) =>
  maySend() && (intake !== 'ORIGINAL' || session.can('CHARTS_WRITE'));

export const outranks = ({ membership }: Guild, rank: Rank) =>
  session.can('GUILD_WRITE') && !!membership && RANKS.indexOf(membership.rank) > RANKS.indexOf(rank);

export const isLeader = (guild: Guild) => outranks(guild, 'OFFICER');

export const mayOrder = (guild: Guild) => outranks(guild, 'MEMBER') && may(guild, 'READ');
