import { graphql, type ResultOf } from '$lib/api';

export const ConnectedApps = graphql(`
  query ConnectedApps($after: String) {
    viewer {
      connectedApps(after: $after) {
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          appId
          name
          isOfficial
          keys {
            id
            scopes
            guildId
          }
        }
      }
    }
  }
`);

export const DisconnectApp = graphql(`
  mutation DisconnectApp($appId: ID!) {
    disconnectApp(input: { appId: $appId }) {
      errors {
        code
        message
        field
      }
    }
  }
`);

export const RegisteredApps = graphql(`
  query RegisteredApps($after: String) {
    viewer {
      apps(after: $after) {
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          name
          redirectUris
          hasSecret
        }
      }
    }
  }
`);

export type App = ResultOf<typeof RegisteredApps>['viewer']['apps']['nodes'][number];

export const RegisterApp = graphql(`
  mutation RegisterApp($input: RegisterAppInput!) {
    saved: registerApp(input: $input) {
      secret
      errors {
        code
        message
        field
      }
    }
  }
`);

export const EditApp = graphql(`
  mutation EditApp($input: EditAppInput!) {
    saved: editApp(input: $input) {
      secret
      errors {
        code
        message
        field
      }
    }
  }
`);

export const DeleteApp = graphql(`
  mutation DeleteApp($appId: ID!) {
    deleteApp(input: { appId: $appId }) {
      errors {
        code
        message
        field
      }
    }
  }
`);
