import 'graphiql/style.css';
import { GraphiQL } from 'graphiql';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { session } from '$lib/api';
import { examples } from './examples';
import { createFetcher } from './fetcher';

// GraphiQL opens on the storage that it was given last time, so that must be this one object, refitted.
const storage = {} as ReturnType<typeof session.storage>;

/** Mounts GraphiQL in an element. Returns the function that unmounts it. */
export function mount(element: HTMLElement): () => void {
  const { fetcher, dispose } = createFetcher(session.token ?? '');
  Object.assign(storage, session.storage('graphiql'));
  const root = createRoot(element);
  root.render(
    createElement(GraphiQL, {
      fetcher,
      defaultTabs: examples(session.isMaster),
      forcedTheme: 'light',
      shouldPersistHeaders: true,
      storage,
    }),
  );
  return () => {
    root.unmount();
    dispose();
  };
}
