// Follows a map with graphql-ws or graphql-sse until its key is revoked, and prints what came.
import * as sse from "graphql-sse";
import * as ws from "graphql-ws";
import WebSocket from "ws";

const [url, token, library] = process.argv.slice(2);

function connect(token) {
  const headers = { Authorization: `Bearer ${token}` };
  return library === "graphql-ws"
    ? ws.createClient({ url: url.replace("http", "ws"), webSocketImpl: WebSocket, connectionParams: headers })
    : sse.createClient({ url, headers, retryAttempts: 0 });
}

const owner = connect(token);

async function run(query) {
  for await (const answer of owner.iterate({ query })) return answer;
}

// graphql-ws throws the errors that end a stream, and graphql-sse yields them.
const codeOf = (next) =>
  next.then(
    ({ value }) => value.errors[0].extensions.code,
    (errors) => errors[0]?.extensions.code ?? String(errors),
  );

const made = await run(`mutation { createApiKey(input: {name: "Tool", scopes: [MAP_READ]}) { token key { id } } }`);
const tool = connect(made.data.createApiKey.token);
const changes = tool.iterate({
  query: "subscription { mapChanged(resyncFirst: true) { resync chunks { x y version } } }",
});
const opening = (await changes.next()).value.data.mapChanged;
await run(`mutation { startExpedition(input: {kind: ROUTE_SURVEY, path: []}) { errors { code } } }`);
const change = (await changes.next()).value.data.mapChanged;
await run(`mutation { revokeApiKey(input: {keyId: "${made.data.createApiKey.key.id}"}) { keyId } }`);
const ending = await codeOf(changes.next());
const refusal = await codeOf(owner.iterate({ query: `subscription { mapChanged(mapId: "none") { resync } }` }).next());

console.log(JSON.stringify({ opening, change, ending, refusal }));
await Promise.all([owner.dispose(), tool.dispose()]);
