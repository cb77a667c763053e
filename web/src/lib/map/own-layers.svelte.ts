/** What a player's own map shows beside its ground: the routes on their charts, and their guilds' pins. */
import { graphql, keepDraft, paged, query, session, subscribe } from '$lib/api';
import { MarkerChanged } from './operations';
import type { MapAnnotation, MapPath } from './types';

const ChartedRoutes = graphql(`
  query ChartedRoutes($held: Boolean!) {
    viewer {
      character {
        chartedRoutes(held: $held, first: 30) {
          nodes {
            hexes {
              q
              r
            }
          }
        }
      }
    }
  }
`);

const GuildPins = graphql(`
  query GuildPins($after: String) {
    viewer {
      character {
        guildPins(after: $after) {
          nodes {
            mapId
            text
            hex {
              q
              r
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`);

const GuildMaps = graphql(`
  query GuildMaps {
    viewer {
      character {
        guilds {
          name
          archive {
            map {
              id
            }
          }
        }
      }
    }
  }
`);

/** A socket holds only so many streams. The pins of further guilds are read when anything else is. */
const MAX_FOLLOWED = 5;
const MAX_PINS = 1000;

/** Create it during component setup. */
export class OwnLayers {
  shown = $state({ routes: true, sharedRoutes: true, pins: true });

  /** Read apart, since a stranger's grants could otherwise crowd out the player's own routes. */
  readonly #routes = (['routes', 'sharedRoutes'] as const).map((layer) =>
    query(ChartedRoutes, () =>
      this.shown[layer] && session.can('CHARTS_READ') ? { held: layer === 'routes' } : null,
    ),
  );
  readonly #readsPins = $derived(this.shown.pins && session.can('GUILD_READ'));
  readonly #pins = paged(
    GuildPins,
    (data) => data.viewer.character?.guildPins,
    () => (this.#readsPins ? {} : null),
  );
  readonly #guilds = query(GuildMaps, () => (this.#readsPins ? {} : null));
  readonly #archives = $derived(
    (this.#guilds.data?.viewer.character?.guilds ?? []).flatMap(({ name, archive }) =>
      archive ? [{ name, id: archive.map.id }] : [],
    ),
  );

  /** Copies of one chart draw one line. */
  readonly paths: MapPath[] = $derived(
    this.#routes
      .flatMap(({ data }) => data?.viewer.character?.chartedRoutes?.nodes ?? [])
      .map(({ hexes }) => JSON.stringify(hexes ?? []))
      .filter((each, index, all) => all.indexOf(each) === index)
      .map((each) => ({ hexes: JSON.parse(each), style: 'charted' })),
  );

  readonly pins: MapAnnotation[] = $derived(
    (this.#pins.data ?? []).map(({ hex, text, mapId }) => ({
      hex,
      text: `${text} (${this.#archives.find(({ id }) => id === mapId)?.name ?? 'a guild'})`,
      layer: 'PIN',
    })),
  );

  constructor() {
    keepDraft(
      'own layers',
      () => this.shown,
      (kept) => (this.shown = kept),
    );
    $effect(() => {
      if (this.#pins.hasMore && !this.#pins.loading && !this.#pins.error && this.pins.length < MAX_PINS)
        void this.#pins.more();
    });
    $effect(() => {
      const stops = this.#archives
        .slice(0, MAX_FOLLOWED)
        .map(({ id }) => subscribe(MarkerChanged, { id }, this.#pins.refetch, this.#pins.refetch));
      return () => stops.forEach((stop) => stop());
    });
  }
}
