import { prefix } from './paths';
import { withStorage } from './storage';

// Games on one origin share its storage.
const KEY = `fogline-token${prefix}`;

/** The token of this tab. Each tab has its own, so that two characters can be played side by side. */
class Credentials {
  token = $state<string | null>(null);
  /** Why the last token was dropped, if the server refused it. */
  refusal = $state<string | null>(null);

  restore(): void {
    this.token = withStorage((storage) => storage.getItem(KEY));
  }

  set(token: string | null, refusal: string | null = null): void {
    // A header cannot carry other characters, and `fetch` would report them as a network failure.
    if (token && !/^[!-~]+$/.test(token)) return this.set(null, 'That is not a token.');
    this.token = token;
    this.refusal = refusal;
    withStorage((storage) => (token ? storage.setItem(KEY, token) : storage.removeItem(KEY)));
  }
}

export const credentials = new Credentials();
