// Uses what GraphQL Code Generator wrote. It compiles only if the types say what the schema does.
import { MarkDocument, SurroundingsDocument, type TypedDocumentString } from "./gql/graphql";

declare const process: { argv: string[] };
const [url, token] = process.argv.slice(2);

async function run<Result, Variables>(query: TypedDocumentString<Result, Variables>, variables: Variables) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify({ query, variables }) });
  return (await response.json()).data as Result;
}

async function main() {
  const seen = await run(SurroundingsDocument, { q: 2, r: 3 });
  const marked = await run(MarkDocument, { input: { hex: { q: 2, r: 3 }, text: "Here" } });
  const coins: number | null | undefined = seen.viewer.character?.coins;
  console.log(JSON.stringify([coins, seen.map?.tile?.state, marked.placeMarker.marker?.text]));
}

main();
