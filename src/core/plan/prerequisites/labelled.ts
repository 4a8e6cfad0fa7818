import { fieldKind, fieldOf, ORDER_LABEL } from '../vocabulary/fields';
import { descendants } from '../outline/block';
import type { Reference } from './references';
import type { Scope } from './scopes';
import {
  hasUnknown,
  scopesIn,
  type Passage,
  type Source,
  type Statement,
  type StatementReader,
} from './statement';

const LABELLED = new RegExp(`(?:^|[^\\w\\u3040-\\u9fff])(${ORDER_LABEL}) ?[:：】]`, 'gi');
export const NONE =
  /^[ (（[]*(?:[-–—―ー−‐/∅)）\]]*$|(?:none|nothing|no|n\/a|nil|independent)\b|(?:特に)?(?:なし|無し|ない)|独立)/i;
/** These words end the list of prerequisites, because what follows them is about something else. */
const END_OF_PREREQUISITES =
  /\||(?:can (?:\w+ ){0,2})?(?:in )?parallel|independent of|\b(?:but not|not |blocks|unblocks|see )|[(（、。][^(（、。]{0,30}(?:並[行列]|依存しな|不要)|(?:^| )(?:estimate|priority|effort|files?|優先度|工数|担当) ?[:：]/i;

export const namesIn = (value: string): string[] =>
  value.replace(/[(（][^()（）]*[)）]|[[\]]/g, '').split(/[,、・;/+&]| and /, 30);
const referenceTo = (scope: Scope): Reference => ({ scopes: [scope], start: 0, end: 0 });

function referencesIn(
  value: string,
  about: Scope,
  isReverse: boolean,
  { scopes, mentions }: Source,
): Reference[] {
  const words = value.split(END_OF_PREREQUISITES, 1)[0]?.trim() ?? '';
  // "Blocks: all" means the later tasks, and "Depends on: all" the earlier ones.
  const byId = mentions.mask(
    isReverse ? words.replace(/^(?:all\b.*|すべて.*|全て.*)/i, 'all later tasks') : words,
    about,
    false,
  );
  const bySlug = namesIn(words).flatMap((name) => scopes.slugged(name) ?? []);
  if (bySlug.length > 0)
    return [...bySlug.map(referenceTo), ...byId.references.filter((one) => one.scopes.length > 0)];
  if (byId.references.length > 0) {
    const onlyIds = !/\p{L}/u.test(byId.text.replace(/and|と/g, ''));
    // What is in brackets after an id describes it: "T3 (the 2 tables)".
    const kept = byId.in(byId.text.replace(/(?<=[\ue000-\uefff] ?)\([^()]*\p{L}[^()]*\)/gu, ''));
    return kept.map((reference) => ({ ...reference, bare: reference.bare && !onlyIds }));
  }
  const whole = scopes.titled(words);
  const parts = words
    .split(/[,、;；]| and | \+ /, 30)
    .flatMap(
      (name) =>
        scopes.titled(
          name.replace(
            /\b(?:must|should|complete[d]?|done|finished|working|ready|in place)\b|完了|完成|済み?/gi,
            '',
          ),
        ) ?? [],
    );
  const named =
    parts.length > 0 ? parts : whole ? [whole] : scopesIn(mentions.mask(words, about, true).references);
  return named.filter((scope) => scope !== about).map(referenceTo);
}

/** Returns each order label on the line with its value, or a single label with the lines under it. */
function valuesOf({ block }: Passage): { label: string; value: string }[] {
  const labels = !/[:：】]/.test(block.text) ? [] : [...block.text.matchAll(LABELLED)];
  const values = labels.map(({ 0: whole, 1: label = '', index }, at) => {
    const value = block.text.slice(index + whole.length, labels[at + 1]?.index).trim();
    return {
      label,
      value: /^[(（[]/.test(whole) && !/[(（[]/.test(value) ? value.replace(/[)）\]].*/, '') : value,
    };
  });
  const field = fieldOf(block);
  if (field?.kind !== 'after' && field?.kind !== 'before') return values;
  const label = field.kind === 'after' ? 'after' : 'blocks';
  // A column's name may say more than its label: "Depends on (ids)".
  if (values.length === 0 && block.children.length === 0) return [{ label, value: field.value }];
  const below = descendants(block).filter((child) => child.kind !== 'code' && !fieldOf(child));
  return [
    ...values.filter(({ value }) => value !== ''),
    ...below.map(({ text }) => ({ label, value: text })),
  ];
}

/** Reads labels such as `Depends on: T1, T2`, `依存: なし` and `Blocks: #4`, in a line, above a list or as a column. */
export const labelled: StatementReader = (source) =>
  source.passages.flatMap((passage) => {
    const { block, about, inOrderSection } = passage;
    // Outside a task, the lines under "Dependencies" are sentences with subjects of their own.
    if (!about || block.kind === 'code' || (inOrderSection && block.kind === 'heading')) return [];
    return valuesOf(passage).flatMap(({ label, value }): Statement[] => {
      const evidence = block.text.includes(value) ? block.text : `${block.text} ${value}`;
      const isReverse = fieldKind(label) === 'before';
      if (NONE.test(value)) return isReverse ? [] : [{ waiting: [about], after: [], evidence, force: 'own' }];
      const references = referencesIn(value, about, isReverse, source);
      const [named, unknown] = [scopesIn(references), hasUnknown(references)];
      if (named.length === 0 && !unknown) return [];
      // If none of the named tasks is known, inferring prerequisites is safer than leaving the task with none.
      const force = named.length > 0 ? 'own' : 'partial';
      if (!isReverse) return [{ waiting: [about], after: named, unknown, evidence, force }];
      const strays: Statement[] = unknown
        ? [{ waiting: [about], after: [], unknown, evidence, force: 'partial' }]
        : [];
      return [{ waiting: named, after: [about], evidence, force: 'partial' }, ...strays];
    });
  });
