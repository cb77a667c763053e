import type { ResultOf, VariablesOf } from '$lib/api';
import type { OwnCharacterState } from '$lib/characters/operations';
import type { ExpeditionReport, StartExpedition } from './operations';

export type OwnCharacter = NonNullable<ResultOf<typeof OwnCharacterState>['viewer']['character']>;
export type UnderwayExpedition = NonNullable<OwnCharacter['underway']>;
export type EndedExpedition = NonNullable<ResultOf<typeof ExpeditionReport>['expedition']>;
export type ExpeditionInput = VariablesOf<typeof StartExpedition>['input'];
