import type { CustomField, CustomItem, CustomValues } from './declared.svelte';

export const MAX_ITEMS = 16;

/** What a form is to do with one declared field: leave it as it is, clear it or set it. */
export class FieldDraft {
  action = $state<'CLEAR' | 'SET' | null>(null);
  /** Exactly one, unless the field is a list. An empty number control gives null. */
  items = $state<(CustomItem | null)[]>([]);

  constructor(readonly field: CustomField) {
    if (!(field.isList && field.type === 'CHOICE')) this.add();
  }

  add(): void {
    const { type, choices } = this.field;
    this.items.push({ INT: null, FLOAT: null, BOOLEAN: true, TEXT: '', CHOICE: choices[0] }[type]);
  }

  get value(): CustomValues[string] {
    if (this.action !== 'SET') return null;
    const items = this.items.filter((item) => item !== null);
    return this.field.isList ? items : (items[0] ?? null);
  }
}

/** The part of an edit or an alteration that the drafts make. It is empty if they leave every field alone. */
export function customInput(drafts: FieldDraft[]): { custom?: CustomValues } {
  const values = drafts.filter((draft) => draft.action).map((draft) => [draft.field.name, draft.value]);
  return values.length ? { custom: Object.fromEntries(values) } : {};
}
