import { graphql, query, session } from '$lib/api';

const Circle = graphql(`
  query Circle($guilds: Boolean!, $party: Boolean!, $trade: Boolean!) {
    viewer {
      character {
        guilds @include(if: $guilds) {
          id
          name
          members {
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

/** The groups that the character may share with, and the people met in them or in trade. There is no directory. */
export function audiences(): { readonly all: Audience[] } {
  const circle = query(Circle, () => ({
    guilds: session.can('GUILD_READ'),
    party: session.can('EXPEDITIONS_READ'),
    trade: session.can('TRADE'),
  }));
  return {
    get all() {
      const { guilds, party, ledger, contracts } = circle.data?.viewer.character ?? {};
      const me = session.character?.id;
      const met = [
        ...(party?.members ?? []),
        ...(guilds ?? []).flatMap((guild) => guild.members?.nodes.map((member) => member.character) ?? []),
        ...(ledger?.nodes.map((line) => line.counterparty) ?? []),
        ...(contracts?.nodes.map((contract) => contract.poster) ?? []),
      ];
      const people = new Map(
        met.flatMap((each) => (each && each.id !== me ? [[each.id, each.name] as const] : [])),
      );
      const posted =
        contracts?.nodes.filter((each) => each.status === 'OPEN' && each.poster?.id === me) ?? [];
      return [
        ...[...people].map(([id, name]): Audience => ({ scope: 'CHARACTER', id, name })),
        ...(party ? [{ scope: 'PARTY', id: party.id, name: 'Your party' } as const] : []),
        ...(guilds ?? []).map(({ id, name }): Audience => ({ scope: 'GUILD', id, name })),
        ...posted.map(({ id, title }): Audience => ({ scope: 'CONTRACT', id, name: title })),
      ];
    },
  };
}
