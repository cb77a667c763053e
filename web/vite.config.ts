import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vite';

const api = process.env.FOGLINE_URL ?? 'http://127.0.0.1:8000';

export default defineConfig({
  plugins: [sveltekit()],
  server: { proxy: { '/graphql': { target: api, ws: true } } },
  // GraphiQL is one large chunk, which only its own page loads.
  build: { chunkSizeWarningLimit: 1000, reportCompressedSize: false },
});
