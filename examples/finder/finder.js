// A site with no server of its own. It signs a player in with OAuth 2, and searches their map.
import * as oauth from "openid-client";
import { CLIENT_ID, SERVER } from "./settings.js";

const HERE = location.origin + location.pathname;
const $ = (selector) => document.querySelector(selector);
// Kept in memory only, so a reload signs in again.
let config, tokens;

async function signIn() {
  const pkceCodeVerifier = oauth.randomPKCECodeVerifier();
  const expectedState = oauth.randomState();
  sessionStorage.checks = JSON.stringify({ pkceCodeVerifier, expectedState });
  location.href = oauth.buildAuthorizationUrl(config, {
    redirect_uri: HERE,
    scope: "MAP_READ CONTENT_READ",
    state: expectedState,
    code_challenge: await oauth.calculatePKCECodeChallenge(pkceCodeVerifier),
    code_challenge_method: "S256",
  });
}

async function finishSigningIn() {
  const answer = new URL(location.href);
  history.replaceState(null, "", HERE);
  if (answer.searchParams.get("error") === "access_denied") throw new Error("You did not allow it.");
  tokens = await oauth.authorizationCodeGrant(config, answer, JSON.parse(sessionStorage.checks));
  const { viewer, map } = await ask("{ viewer { character { name } } map { kinds { resources } } }");
  if (!map) throw new Error("This needs your own map, and not a guild's.");
  $("select").replaceChildren(...map.kinds.resources.map((kind) => new Option(kind)));
  show(`Signed in as ${viewer.character.name}.`);
}

async function ask(query, variables) {
  // Each refresh token works once, so the new pair replaces the old.
  if (tokens.expiresIn() < 60) tokens = await oauth.refreshTokenGrant(config, tokens.refresh_token);
  const response = await fetch(`${SERVER}/graphql`, {
    method: "POST",
    headers: { authorization: `Bearer ${tokens.access_token}`, "content-type": "application/json" },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (response.status === 401) tokens = undefined;
  if (errors) throw new Error(errors[0].message);
  return data;
}

async function find() {
  const { viewer } = await ask("{ viewer { character { position { q r } } } }");
  const { map } = await ask(
    "query ($filter: TileFilter!) { map { search(filter: $filter, first: 10) { nodes { q r terrain } } } }",
    { filter: { resource: $("select").value, near: viewer.character.position } },
  );
  const lines = map.search.nodes.map(({ q, r, terrain }) => `${q}, ${r}: ${terrain.toLowerCase()}`);
  $("ol").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

async function signOut() {
  await oauth.tokenRevocation(config, tokens.refresh_token);
  tokens = undefined;
  show("Signed out.");
}

function show(status = $("#status").textContent) {
  $("#status").textContent = status;
  $("#sign-in").hidden = !config || !!tokens;
  $("form").hidden = $("ol").hidden = !tokens;
}

const reporting = (action) => (event) => {
  event?.preventDefault();
  action().catch((error) => show(error.error_description ?? error.message));
};

$("#sign-in").onclick = reporting(signIn);
$("#sign-out").onclick = reporting(signOut);
$("form").onsubmit = reporting(find);
reporting(async () => {
  const execute = SERVER.startsWith("http:") ? [oauth.allowInsecureRequests] : [];
  config = await oauth.discovery(new URL(SERVER), CLIENT_ID, {}, oauth.None(), { algorithm: "oauth2", execute });
  await (location.search ? finishSigningIn() : show());
})();
