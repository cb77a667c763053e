import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { startStandaloneServer } from '@apollo/server/standalone';
import { GraphQLError } from 'graphql';
import { resolvers, typeDefs } from './resolvers.js';
import { arrive } from './store.js';

const server = new ApolloServer({
  typeDefs,
  resolvers,
  plugins: [
    // On by default, and it hooks every field.
    ApolloServerPluginCacheControlDisabled(),
    // An APOLLO_KEY in the environment would turn these on.
    ApolloServerPluginUsageReportingDisabled(),
    ApolloServerPluginSchemaReportingDisabled(),
  ],
});

await startStandaloneServer(server, {
  listen: { host: '127.0.0.1', port: Number(process.argv[2]) },
  async context({ req }) {
    const context = await arrive(req.headers.authorization);
    if (context) return context;
    throw new GraphQLError('Unknown token.', { extensions: { code: 'UNAUTHENTICATED', http: { status: 401 } } });
  },
});
