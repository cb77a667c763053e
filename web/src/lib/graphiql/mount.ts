import 'graphiql/style.css';
import { GraphiQL } from 'graphiql';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { session } from '$lib/api';
import { examples } from './examples';
import { createFetcher } from './fetcher';

// GraphiQL opens on the storage that it was given last time, so that must be this one object, refitted.
const storage = {} as ReturnType<typeof session.storage>;

const EDITORS = {
  'Query Editor': '.graphiql-query-editor',
  Variables: '.graphiql-editor-tool > :first-child',
  Headers: '.graphiql-editor-tool > :last-child',
  'Result Window': '.result-window',
};

/** CodeMirror's text boxes arrive late and unnamed. */
function labelEditors(element: HTMLElement): MutationObserver {
  const observer = new MutationObserver(() => {
    for (const [name, editor] of Object.entries(EDITORS))
      element.querySelector(`${editor} textarea:not([aria-label])`)?.setAttribute('aria-label', name);
  });
  observer.observe(element, { childList: true, subtree: true });
  return observer;
}

/** Mounts GraphiQL in an element. Returns the function that unmounts it. */
export function mount(element: HTMLElement): () => void {
  const { fetcher, dispose } = createFetcher(session.token ?? '');
  Object.assign(storage, session.storage('graphiql'));
  const labeller = labelEditors(element);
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
    labeller.disconnect();
    root.unmount();
    dispose();
  };
}
