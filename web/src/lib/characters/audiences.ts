import { graphql, query, session } from '$lib/api';

const Contacts = graphql(`
  query Contacts($guilds: Boolean!, $party: Boolean!, $trade: Boolean!) {
    viewer {
      character {
        guilds @include(if: $guilds) {
          id
          name
          members(first: 100) {
            nodes {
              character {
                id
                name
              }
            }
          }
        }
        party @include(if: $party) {
          id
          members {
            id
            name
          }
        }
        ledger @include(if: $trade) {
          nodes {
            counterparty {
              id
              name
            }
          }
        }
        contracts(first: 100) @include(if: $trade) {
          nodes {
            id
            title
            status
            poster {
              id
              name
            }
          }
        }
      }
    }
  }
`);

export interface Audience {
  scope: 'CHARACTER' | 'PARTY' | 'GUILD' | 'CONTRACT';
  id: string;
  name: string;
}

/** The people, without duplicates and without the signed-in character. */
function others(people: ({ id: string; name: string } | null)[]): Audience[] {
  const me = session.character?.id;
  const names = new Map(
    people.flatMap((each) => (each && each.id !== me ? [[each.id, each.name] as const] : [])),
  );
  return [...names].map(([id, name]) => ({ scope: 'CHARACTER', id, name }));
}

/**
 * The groups that the character can share with, and the people met in them or in trade. The API has no list
 * of all characters.
 */
export function audiences() {
  const contacts = query(Contacts, () => ({
    guilds: session.can('GUILD_READ'),
    party: session.can('EXPEDITIONS_READ'),
    trade: session.can('TRADE'),
  }));
  return {
    /** Those who share the character's party or a guild. */
    get companions(): Audience[] {
      const { guilds, party } = contacts.data?.viewer.character ?? {};
      return others([
        ...(party?.members ?? []),
        ...(guilds ?? []).flatMap((guild) => guild.members?.nodes.map((member) => member.character) ?? []),
      ]);
    },
    get all(): Audience[] {
      const { guilds, party, ledger, contracts } = contacts.data?.viewer.character ?? {};
      const me = session.character?.id;
      const met = [
        ...this.companions,
        ...(ledger?.nodes.map((line) => line.counterparty) ?? []),
        ...(contracts?.nodes.map((contract) => contract.poster) ?? []),
      ];
      const posted =
        contracts?.nodes.filter((each) => each.status === 'OPEN' && each.poster?.id === me) ?? [];
      return [
        ...others(met),
        ...(party ? [{ scope: 'PARTY', id: party.id, name: 'Your party' } as const] : []),
        ...(guilds ?? []).map(({ id, name }): Audience => ({ scope: 'GUILD', id, name })),
        ...posted.map(({ id, title }): Audience => ({ scope: 'CONTRACT', id, name: title })),
      ];
    },
  };
}
