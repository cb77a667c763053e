// Sends two queries for different fields of the same objects in one batch, and reads both back from the cache.
import { ApolloClient, gql, InMemoryCache } from "@apollo/client";
import { BatchHttpLink } from "@apollo/client/link/batch-http";
import { cacheOptions } from "../../examples/caches/apollo.js";

const [uri, token, settings] = process.argv.slice(2);
let [requests, complaints] = [0, 0];
console.warn = () => complaints++;

const client = new ApolloClient({
  cache: new InMemoryCache(settings === "ours" ? cacheOptions : {}),
  link: new BatchHttpLink({
    uri,
    headers: { authorization: `Bearer ${token}` },
    fetch: (...request) => (requests++, fetch(...request)),
  }),
});
const queries = [
  ["areas { name }", "confidence"],
  ["towns { name }", "freshness"],
].map(([ofAtlas, ofQuality]) =>
  gql(`{
    world { id atlas { ${ofAtlas} } }
    admin { id truth { id tile(q: 2, r: 3) { ... on Node { id } quality { ${ofQuality} } } } }
  }`),
);
await Promise.all(queries.map((query) => client.query({ query })));

const kept = queries.map((query) => client.readQuery({ query }) !== null);
console.log(JSON.stringify({ requests, complaints, kept, ...cacheOptions.possibleTypes }));
