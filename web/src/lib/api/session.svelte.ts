import type { ResultOf } from 'gql.tada';
import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { credentials } from './credentials.svelte';
import { asApiError, type ApiError } from './errors';
import { graphql } from './graphql';
import { request } from './http.svelte';
import { invalidate, onInvalidate } from './signals';
import { subscribe } from './socket';

const REFRESH_MS = 20_000;
const TICK_MS = 500;

const Session = graphql(`
  query Session {
    viewer {
      id
      scopes
      key {
        guildId
      }
      character {
        id
        name
      }
    }
    world {
      id
      name
      columns
      rows
      chunkSize
      now
      clockSpeed
      atlasEdition
    }
  }
`);

const ExpeditionChanged = graphql(`
  subscription AnyExpeditionChanged {
    expeditionChanged {
      id
      status
    }
  }
`);

type Facts = ResultOf<typeof Session>;
export type Scope = Facts['viewer']['scopes'][number];

class SessionState {
  #facts = $state.raw<Facts & { token: string; readAt: number }>();
  #tick = $state(0);
  #turn = 0;
  error = $state.raw<ApiError>();

  /** Whether the server has accepted the present token. No page is shown before it has. */
  readonly ready = $derived(this.#facts?.token === credentials.token);
  readonly #followsExpeditions = $derived(this.ready && !!this.character && this.can('EXPEDITIONS_READ'));

  get token(): string | null {
    return credentials.token;
  }

  get refusal(): string | null {
    return credentials.refusal;
  }

  get viewer(): Facts['viewer'] {
    return this.#known.viewer;
  }

  get world(): Facts['world'] {
    return this.#known.world;
  }

  /** Null for a game master. */
  get character(): Facts['viewer']['character'] {
    return this.viewer.character;
  }

  get scopes(): Scope[] {
    return this.viewer.scopes;
  }

  get isMaster(): boolean {
    return this.can('ADMIN');
  }

  /** The game clock, in milliseconds since 1970. It ticks. */
  get now(): number {
    const { world, readAt } = this.#known;
    return Date.parse(world.now) + Math.max(0, this.#tick - readAt) * world.clockSpeed;
  }

  get #known() {
    if (!this.#facts) throw new Error('The session was read before it was ready.');
    return this.#facts;
  }

  can(...scopes: Scope[]): boolean {
    return scopes.every((scope) => this.scopes.includes(scope));
  }

  signIn(token: string): void {
    credentials.set(token);
  }

  signOut(): void {
    credentials.set(null);
  }

  refresh = async (): Promise<void> => {
    const { token } = credentials;
    const turn = ++this.#turn;
    if (!token) return;
    try {
      const facts = await request(Session);
      if (turn !== this.#turn) return;
      this.#facts = { ...facts, token, readAt: performance.now() };
      this.error = undefined;
    } catch (error) {
      if (turn === this.#turn) this.error = asApiError(error);
    }
  };

  /** Keeps the session current, for as long as the component that calls it lives. */
  keep(): void {
    $effect(() => {
      void credentials.token;
      this.error = undefined;
      untrack(this.refresh);
    });
    $effect(() => {
      if (this.#followsExpeditions) return subscribe(ExpeditionChanged, {}, invalidate);
    });
    $effect(() => {
      const stop = onInvalidate(this.refresh);
      // Nothing is pushed when others trade, invite or move the clock.
      const catchUp = () => document.hidden || invalidate();
      const refresher = setInterval(catchUp, REFRESH_MS);
      const unlisten = [on(document, 'visibilitychange', catchUp), on(window, 'focus', catchUp)];
      const ticker = setInterval(() => (this.#tick = performance.now()), TICK_MS);
      return () => {
        stop();
        unlisten.forEach((each) => each());
        clearInterval(refresher);
        clearInterval(ticker);
      };
    });
  }
}

export const session = new SessionState();
