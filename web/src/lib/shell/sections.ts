import { session } from '$lib/api';

/** The screens that the token's scopes allow. */
export function sections(): { href: string; name: string }[] {
  const ownsMap = !!session.character && session.can('MAP_READ');
  const guildId = session.viewer.key?.guildId;
  return [
    { href: '/master', name: 'Game master', shown: session.isMaster },
    { href: '/', name: 'Map', shown: ownsMap },
    {
      href: '/places',
      name: 'Places',
      shown: !guildId && session.can('CONTENT_READ') && session.can('MAP_READ'),
    },
    { href: '/charts', name: 'Charts', shown: !!session.character && session.can('CHARTS_READ') },
    { href: '/market', name: 'Market', shown: session.can('TRADE') },
    { href: '/board', name: 'Town board', shown: session.can('TRADE') },
    { href: guildId ? `/guilds/${guildId}` : '/guilds', name: 'Guilds', shown: session.can('GUILD_READ') },
    { href: '/codex', name: 'Codex', shown: ownsMap },
    { href: '/keys', name: 'Keys', shown: session.can('KEYS') },
    { href: '/graphiql', name: 'GraphiQL', shown: true },
  ].filter((link) => link.shown);
}
