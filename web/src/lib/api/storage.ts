/** What a tab keeps. A browser may forbid storage, or fill it: things then last only until a reload. */
import { prefix } from './paths';

const KEPT = `fogline-kept${prefix}:`;

export function withStorage<T>(use: (storage: Storage) => T, from = () => sessionStorage): T | null {
  try {
    return use(from());
  } catch {
    return null;
  }
}

const keysFrom = (start: string) =>
  withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(start))) ?? [];
const remove = (key: string) => void withStorage((storage) => storage.removeItem(key));

/** A part of the tab's storage that is one owner's alone. */
export function storageOf(owner: string) {
  const start = `${KEPT}${owner}:`;
  return {
    getItem: (key: string) => withStorage((storage) => storage.getItem(start + key)),
    setItem: (key: string, value: string) =>
      void withStorage((storage) => storage.setItem(start + key, value)),
    removeItem: (key: string) => remove(start + key),
    clear: () => keysFrom(start).forEach(remove),
    get length() {
      return keysFrom(start).length;
    },
  };
}

export const forgetEveryone = () => keysFrom(KEPT).forEach(remove);
