import type { graphql } from '$lib/api';

export type Alteration = ReturnType<typeof graphql.scalar<'AlterationInput'>>;

/** A tile's fields, as "hazard tags, site". */
export const inWords = (fields: readonly string[]) =>
  fields.map((field) => field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)).join(', ');
