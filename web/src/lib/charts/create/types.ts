import type { graphql, VariablesOf } from '$lib/api';
import type { CustomValues } from '$lib/world/declared/declared.svelte';
import type { CreateChart } from '../mutations';

export type ChartInput = VariablesOf<typeof CreateChart>['input'];
export type Alteration = ReturnType<typeof graphql.scalar<'AlterationInput'>> & { custom?: CustomValues };
