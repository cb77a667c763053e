import type { ResultOf } from 'gql.tada';
import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { request } from './client.svelte';
import { credentials } from './credentials.svelte';
import { asApiError, type ApiError } from './errors';
import { invalidate, onInvalidate } from './events';
import { graphql } from './graphql';
import { subscribe } from './socket';
import { forgetEveryone, storageOf } from './storage';

const CLOCK_CHECK_MS = 60_000;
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
      expeditionsEnabled
      navigation
      clearSky
      sunrise
      sunset
      roaming
      uncertainBelow
      customTerrains {
        name
        family
        color
      }
      customFields {
        name
        description
        type
        isList
        choices
        knownFrom
      }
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

type SessionData = ResultOf<typeof Session>;
export type Scope = SessionData['viewer']['scopes'][number];

class SessionState {
  #data = $state.raw<SessionData & { token: string; readAt: number }>();
  #tick = $state(0);
  #latestLoadId = 0;
  error = $state.raw<ApiError>();

  /** Whether the server has accepted the present token. No page is shown before it has. */
  readonly ready = $derived(this.#data?.token === credentials.token);
  readonly #followsExpeditions = $derived(this.ready && !!this.character && this.can('EXPEDITIONS_READ'));

  get token(): string | null {
    return credentials.token;
  }

  get refusal(): string | null {
    return credentials.refusal;
  }

  get viewer(): SessionData['viewer'] {
    return this.#loaded.viewer;
  }

  get world(): SessionData['world'] {
    return this.#loaded.world;
  }

  /** Null for a game master. */
  get character(): SessionData['viewer']['character'] {
    return this.viewer.character;
  }

  get scopes(): Scope[] {
    return this.viewer.scopes;
  }

  get isMaster(): boolean {
    return this.can('ADMIN');
  }

  /** The game clock, in milliseconds since 1970. It advances locally between refetches. */
  get now(): number {
    const { world, readAt } = this.#loaded;
    return Date.parse(world.now) + Math.max(0, this.#tick - readAt) * world.clockSpeed;
  }

  get #loaded() {
    if (!this.#data) throw new Error('The session was read before it was ready.');
    return this.#data;
  }

  can(...scopes: Scope[]): boolean {
    return scopes.every((scope) => this.scopes.includes(scope));
  }

  signIn(token: string): void {
    credentials.set(token);
  }

  signOut(): void {
    credentials.set(null);
    forgetEveryone();
  }

  /** Storage in this tab that no other token's or world's pages read. */
  storage(purpose: string) {
    return storageOf(`${this.world.id} ${this.viewer.id} ${purpose}`);
  }

  refresh = async (): Promise<void> => {
    const { token } = credentials;
    const loadId = ++this.#latestLoadId;
    if (!token) return;
    try {
      const data = await request(Session);
      if (loadId !== this.#latestLoadId) return;
      this.#data = { ...data, token, readAt: performance.now() };
      this.error = undefined;
    } catch (error) {
      if (loadId === this.#latestLoadId) this.error = asApiError(error);
    }
  };

  async #checkClock(): Promise<void> {
    if (!this.ready) return this.refresh();
    const expected = this.now;
    await this.refresh();
    const hasJumped = this.now - expected > CLOCK_CHECK_MS * Math.max(1, this.world.clockSpeed);
    if (hasJumped) await invalidate();
  }

  /** Keeps the session up to date, until the component that calls it is destroyed. */
  keepFresh(): void {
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
      const catchUp = () => document.hidden || invalidate();
      // News comes by the activity stream. Nothing is pushed when the game master moves the clock.
      const pollTimer = setInterval(() => document.hidden || this.#checkClock(), CLOCK_CHECK_MS);
      const unlisten = [on(document, 'visibilitychange', catchUp), on(window, 'focus', catchUp)];
      const clockTimer = setInterval(() => (this.#tick = performance.now()), TICK_MS);
      return () => {
        stop();
        unlisten.forEach((each) => each());
        clearInterval(pollTimer);
        clearInterval(clockTimer);
      };
    });
  }
}

export const session = new SessionState();
