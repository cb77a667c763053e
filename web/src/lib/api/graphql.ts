import { initGraphQLTada } from 'gql.tada';
import type { introspection } from '../../graphql-env';

/** Parses an operation, and types it by `schema.graphql`. A fragment's fields are readable wherever it is spread. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; DateTime: string; Amount: number; JSON: unknown };
}>();
