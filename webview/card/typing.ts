import type { CardDetail, CardEdit } from '../../src/protocol/card';
import { type Typed, typed } from '../state';

export const TEXT_FIELDS = ['title', 'body', 'doneWhen'] as const;
export type TextFieldName = (typeof TEXT_FIELDS)[number];

export const textOf = (card: CardEdit, field: TextFieldName): string | undefined =>
  field === 'doneWhen' ? card.doneWhen?.join('\n') : card[field];

/** Drops the unsaved text of each field for which `keeps` returns false. */
function keepOnly(
  id: string,
  keeps: (field: TextFieldName, text: string) => boolean,
  own = typed.value[id],
): void {
  const kept = TEXT_FIELDS.flatMap((field) =>
    own?.[field] && keeps(field, own[field].text) ? [[field, own[field]] as const] : [],
  );
  const all: Record<string, Typed> = { ...typed.value, [id]: Object.fromEntries(kept) };
  if (kept.length === 0) delete all[id];
  typed.value = all;
}

export function typeInto(card: CardDetail, field: TextFieldName, text: string): void {
  const own = typed.value[card.id];
  const base = own?.[field]?.base ?? textOf(card, field) ?? '';
  keepOnly(card.id, (each, now) => now !== textOf(card, each), { ...own, [field]: { text, base } });
}

export const revertTyped = (id: string): void => keepOnly(id, () => false);

/** Text that was typed while the save was on its way stays unsaved. */
export const forgetSaved = (id: string, saved: CardEdit): void =>
  keepOnly(id, (field, text) => text !== textOf(saved, field));

/** Returns only the fields that were typed in, so that a save never undoes someone else's edit of another field. */
export const changesOf = ({ title, body, doneWhen }: Typed): CardEdit => ({
  title: title?.text,
  body: body?.text,
  doneWhen: doneWhen?.text.split('\n'),
});
