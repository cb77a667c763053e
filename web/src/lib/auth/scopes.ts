import { graphql, link, session, type Scope } from '$lib/api';

// A token does not list the scopes that its own include, but it can give them to a key.
const INCLUDED: Partial<Record<Scope, Scope[]>> = {
  TRADE: ['MARKET_READ'],
  ADMIN: ['OBSERVE', 'FEED_READ', 'METRICS_READ'],
};

export const scopesToGive = () => [
  ...new Set(session.scopes.flatMap((scope) => [...(INCLUDED[scope] ?? []), scope])),
];

/** What each scope allows, in the consent page's words. */
export const scopeWords = (): Promise<Partial<Record<Scope, string>>> =>
  fetch(link('/oauth/scopes'))
    .then((response) => response.json())
    .catch(() => ({}));

/** The guilds that a key can be limited to. */
export const KeyGuilds = graphql(`
  query KeyGuilds {
    viewer {
      character {
        guilds {
          id
          name
        }
      }
    }
  }
`);
