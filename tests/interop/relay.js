// Runs what relay-compiler made of the operations below, and prints what the store then holds.
import relay from "relay-runtime";
import { getDataID } from "./settings.js";

const [url, token, guildId, settings] = process.argv.slice(2);
const complaints = [];
console.error = console.warn = (...words) => complaints.push(words.join(" "));

const environment = new relay.Environment({
  ...(settings === "ours" && { getDataID }),
  network: relay.Network.create(async ({ text }, variables) => {
    const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
    return (await fetch(url, { method: "POST", headers, body: JSON.stringify({ query: text, variables }) })).json();
  }),
});

async function run(name, variables = {}) {
  const { default: query } = await import(`./__generated__/${name}.graphql.js`);
  return relay.fetchQuery(environment, query, variables).toPromise();
}

// Only the compiler reads these.
const graphql = () => {};
graphql`
  query relayKeysQuery {
    viewer { id key { id name } }
    world { atlas { areas { name } overlays { name } } }
    admin { areas { name } overlays { name } truth { id tile(q: 2, r: 3) { id } } }
  }
`;
graphql`
  fragment relay_tile on Tile @refetchable(queryName: "relayTileQuery") { state }
`;
graphql`
  fragment relay_guild on Guild @refetchable(queryName: "relayMembersQuery")
  @argumentDefinitions(count: { type: "Int" }, cursor: { type: "String" }) {
    members(last: $count, before: $cursor) @connection(key: "relay_members") { edges { node { rank } } }
  }
`;
graphql`
  fragment relay_map on MapView @refetchable(queryName: "relaySearchQuery")
  @argumentDefinitions(count: { type: "Int" }, cursor: { type: "String" }) {
    search(filter: {}, first: $count, after: $cursor) @connection(key: "relay_search") { edges { node { q } } }
  }
`;

const { admin } = await run("relayKeysQuery");
const record = (id) => environment.getStore().getSource().get(id);

/** Fetches two pages, and counts the edges that Relay has joined. */
async function joined(query, id, key, size, end) {
  const connection = () => record(record(id)[Object.keys(record(id)).find((it) => it.startsWith(`__${key}`))].__ref);
  await run(query, { id, count: size });
  await run(query, { id, count: size, cursor: record(connection().pageInfo.__ref)[end] });
  return connection().edges.__refs.length;
}

await run("relayTileQuery", { id: admin.truth.tile.id });
const answer = {
  state: record(admin.truth.tile.id).state,
  members: await joined("relayMembersQuery", guildId, "relay_members", 1, "startCursor"),
  tiles: await joined("relaySearchQuery", admin.truth.id, "relay_search", 2, "endCursor"),
};
console.log(JSON.stringify({ ...answer, complaints }));
process.exit(0);
