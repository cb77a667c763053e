/** An app's request to act for a player, as OAuth 2's authorization code flow brings it. */
import { ApiError, graphql, link, type Scope } from '$lib/api';

export const CONSENT_PATH = '/oauth/authorize';

export interface AppRequest {
  name: string;
  isOfficial: boolean;
  /** The origin that the player will be sent back to. */
  destination: string;
  /** One with `insteadOf` is a part of that scope, which the player may allow alone. */
  scopes: { name: Scope; words: string; fitsGuildLimit: boolean; insteadOf: Scope | null }[];
  /** A guild's id, or `any` for one that the player chooses. */
  guildId: string | null;
  denyUrl: string;
  loginUrl: string | null;
}

/** Needs no token, since the player may have yet to sign in. */
export async function describeRequest(search: string): Promise<AppRequest> {
  const response = await fetch(link(`/oauth/request${search}`));
  const body = await response.json();
  if (response.ok) return body;
  throw new ApiError('UNKNOWN', body.error_description ?? body.error ?? body.detail);
}

export const ConnectApp = graphql(`
  mutation ConnectApp($input: ConnectAppInput!) {
    connectApp(input: $input) {
      redirectUrl
      errors {
        code
        message
        field
      }
    }
  }
`);
