import Fastify from 'fastify';
import mercurius from 'mercurius';
import { resolvers, typeDefs } from './resolvers.js';
import { arrive } from './store.js';

const app = Fastify();

app.register(mercurius, {
  schema: typeDefs,
  resolvers,
  jit: 1,
  async context(request) {
    const context = await arrive(request.headers.authorization);
    if (context) return context;
    throw new mercurius.ErrorWithProps('Unknown token.', { code: 'UNAUTHENTICATED' }, 401);
  },
});

await app.listen({ host: '127.0.0.1', port: Number(process.argv[2]) });
