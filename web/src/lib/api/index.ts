export type { FragmentOf, ResultOf, VariablesOf } from 'gql.tada';
export { ApiError, asApiError } from './errors';
export { graphql } from './graphql';
export { connection, request } from './http.svelte';
export { mutate } from './mutate';
export { paged, query, type Loadable, type Paged } from './query.svelte';
export { session, type Scope } from './session.svelte';
export { invalidate, onInvalidate, onReconnect } from './signals';
export { subscribe } from './socket';
