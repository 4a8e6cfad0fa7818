import { MARK, type Masked } from './mentions';
import type { Scope, Scopes } from './scopes';
import { scopesIn, type Statement, type StatementReader } from './statement';

const CUE = /previous|preceding|prior|before|sequen|order|first|last|final|前の|順|直列|最[初後]/i;
const UNIT = '(?:phase|stage|milestone|step|task|prompt)';
const EACH_ON_THE_LAST = new RegExp(
  [
    `\\b(?:each|every) ${UNIT} (?:depends on|requires|must wait for) (?:the )?(?:completion of the )?(?:previous|preceding|prior|one before|last)`,
    `\\b(?:complete|finish) each ${UNIT} before|\\beach ${UNIT} must be \\w+ before`,
    `^(?:all |the )?${UNIT}s (?:are|must be|must run)(?: \\w+){0,2} (?:sequential|in order|in sequence)`,
    `各(?:フェーズ|phase|ステップ|タスク)は、?前の.{0,12}(?:完了後|に依存|完了してから|を前提)`,
  ].join('|'),
);
const NAMED = `((?:${MARK}(?:[ ,、と]|and|\\([^()]*\\))*)+)`;
const IN_A_ROW = new RegExp(
  `^${NAMED}(?:(?:are|must be|must run|run)(?: \\w+){0,2} (?:sequential|in order|in sequence)|は ?(?:順次|順番に|直列|この順))`,
);
/** Matches a sentence inside a phase that says that the phase's tasks are sequential. */
const THESE_IN_A_ROW =
  /^these (?:\w+ )?(?:tasks|steps) (?:are|must|have to|need to)(?: \w+){0,2} (?:sequential|in order|in sequence)|^(?:以下|これら)の(?:タスク|作業)は、?(?:順番に|この順|直列)/;
const FIRST = new RegExp(
  `^${NAMED}(?:must (?:\\w+ ){1,2}first|[はを] ?(?:必ず)?最初に.{0,6}(?:必要|必須|こと))`,
);
const LAST = new RegExp(
  `^${NAMED}(?:(?:must|goes|runs|comes|is)(?: \\w+){0,2} (?:last|final (?:step|task|phase))|[はを] ?最後)`,
);

const inARow = (row: Scope[]): [Scope[], Scope[]][] =>
  row.slice(1).map((scope, index) => [[scope], row.slice(index, index + 1)]);

/** Returns pairs of the waiting tasks and their prerequisites. */
function orderIn(sentence: string, line: Masked, scopes: Scopes, about?: Scope): [Scope[], Scope[]][] {
  if (about && THESE_IN_A_ROW.test(sentence))
    return inARow(about.tasks.flatMap((place) => scopes.of(scopes.tasks[place] ?? scopes.root) ?? []));
  const each = EACH_ON_THE_LAST.exec(sentence)?.[0];
  if (each) {
    const ofPhases = /phase|stage|milestone|フェーズ/.test(each);
    return inARow(
      scopes.all.filter((scope) =>
        ofPhases ? scope.block?.markers[0]?.kind === 'phase' : scopes.isTask(scope),
      ),
    );
  }
  const named = (pattern: RegExp): Scope[] =>
    scopesIn(line.in(pattern.exec(sentence)?.[1]?.replace(/\([^()]*\)/g, '') ?? ''));
  const [first, last] = [named(FIRST), named(LAST)];
  const places = [...scopes.tasks.keys()];
  if (first.length > 0) return [[[{ tasks: places.slice((first.at(-1)?.tasks.at(-1) ?? 0) + 1) }], first]];
  if (last.length > 0) return [[last, [{ tasks: places.slice(0, last[0]?.tasks[0]) }]]];
  return inARow(named(IN_A_ROW));
}

/** Reads statements of position, such as "Each phase depends on the previous one", "T4-T6 are sequential" or "T9 runs last". */
export const inSequence: StatementReader = ({ passages, scopes, mentions }) => {
  const read = new Set<string | Scope | undefined>();
  return passages.flatMap(({ block, words, inTask, about }) => {
    if (inTask || block.kind === 'code' || !CUE.test(block.text)) return [];
    const saying = THESE_IN_A_ROW.test(block.text.toLowerCase()) ? about : block.text;
    if (read.has(saying)) return [];
    read.add(saying);
    const line = mentions.mask(words, undefined, false);
    return line.text.split(/[。;:] ?|\. | [-–—] /).flatMap((sentence) => {
      return orderIn(sentence, line, scopes, about).map(([waiting, after]): Statement => ({
        waiting,
        after,
        evidence: block.text,
        force: FIRST.test(sentence) ? 'partial' : 'own',
      }));
    });
  });
};
