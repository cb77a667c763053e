import 'graphiql/style.css';
import { GraphiQL } from 'graphiql';
import { createGraphiQLFetcher } from '@graphiql/toolkit';
import { createClient } from 'graphql-ws';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { link, prefix } from '$lib/api';
import { socketUrl } from '$lib/api/socket';
import { examples } from './examples';

/** Mounts GraphiQL in an element. Returns the function that unmounts it. */
export function mount(element: HTMLElement, token: string, isMaster: boolean): () => void {
  const wsClient = createClient({ url: socketUrl(), connectionParams: { token } });
  const headers = { authorization: `Bearer ${token}` };
  const root = createRoot(element);
  root.render(
    createElement(GraphiQL, {
      fetcher: createGraphiQLFetcher({
        url: link('/graphql'),
        headers,
        wsClient,
        enableIncrementalDelivery: false,
      }),
      defaultTabs: examples(isMaster),
      forcedTheme: 'light',
      storage: tabStorage((isMaster ? 'master' : 'player') + prefix),
    }),
  );
  return () => {
    root.unmount();
    void wsClient.dispose();
  };
}

/**
 * Stores the editor's state in this tab only. Each role has its own prefix, so that it opens on its own
 * examples.
 */
function tabStorage(role: string) {
  const keys = () => Object.keys(sessionStorage).filter((key) => key.startsWith(`${role}:`));
  return {
    getItem: (key: string) => sessionStorage.getItem(`${role}:${key}`),
    setItem: (key: string, value: string) => sessionStorage.setItem(`${role}:${key}`, value),
    removeItem: (key: string) => sessionStorage.removeItem(`${role}:${key}`),
    clear: () => keys().forEach((key) => sessionStorage.removeItem(key)),
    get length() {
      return keys().length;
    },
  };
}
