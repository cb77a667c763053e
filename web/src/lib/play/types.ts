import type { ResultOf, VariablesOf } from '$lib/api';
import type { CreateChart, ExpeditionReport, Standing, StartExpedition } from './operations';

export type Explorer = NonNullable<ResultOf<typeof Standing>['viewer']['character']>;
export type Underway = NonNullable<Explorer['underway']>;
export type Ended = NonNullable<ResultOf<typeof ExpeditionReport>['expedition']>;
export type Orders = VariablesOf<typeof StartExpedition>['input'];
export type ChartInput = VariablesOf<typeof CreateChart>['input'];
