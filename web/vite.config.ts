import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vite';
import { licenseNotices } from './licenses/plugin.js';

const api = process.env.FOGLINE_URL ?? 'http://127.0.0.1:8000';

export default defineConfig({
  plugins: [sveltekit(), licenseNotices()],
  server: {
    proxy: { '/graphql': { target: api, ws: true }, '/world': api, '/images': api, '^/places/.+/image': api },
  },
  build: {
    // GraphiQL is one large chunk, which only its own page loads.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: {
      // React's "use client" means nothing in a page that is only ever a client.
      onLog: (level, log, report) => (log.code === 'MODULE_LEVEL_DIRECTIVE' ? undefined : report(level, log)),
    },
  },
});
