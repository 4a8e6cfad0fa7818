import { fieldOf } from '../vocabulary/fields';
import { MARK, type Masked } from './mentions';
import type { Reference } from './references';
import {
  hasUnknown,
  scopesIn,
  type Passage,
  type Source,
  type Statement,
  type StatementReader,
} from './statement';

/** Matches one reference in a list, which may have a short description, as in "T1 (schema), T2 and T3". */
const ONE = `${MARK}(?: ?\\((?:[^()\\ue000-\\uefff]{0,60}|${MARK})\\)| (?:phase|models?|setup|tests?|completion)\\b| ?(?:フェーズ|タスク))?`;
const LIST = `${ONE}(?:(?: ?[,、/&+・と] ?|,? and (?:the )?| ?および ?| ?及び ?| )${ONE}){0,40}`;
const BETWEEN = String.raw`(?::? (?:the|full|finished|both|all|of|only|you|we|have|you've|completing|completion|finishing|finish|complete|completed|successful|starting|start|beginning|doing|running|moving|proceeding|on|to|work|output|results?|from|in)\b){0,4}:? ?["“[]?`;
const NAMED = String.raw`(?: [\w' -]{1,30} (?:from|in|of) | [\w -]{1,30} ?\()`;

interface Rule {
  /** This quick test lets most lines skip the slower pattern. */
  cue: RegExp;
  /** Captures the tasks that the sentence's subject waits for or, with `reverse`, blocks. */
  pattern: RegExp;
  reverse?: boolean;
}

const english = (cues: string): Rule => ({
  cue: new RegExp(cues),
  pattern: new RegExp(`\\b(?:${cues})(?:${BETWEEN}|${NAMED})(${LIST})`, 'g'),
});
const trailing = (cues: string): Rule => ({
  cue: /first|[\u3040-\u9fff]/,
  pattern: new RegExp(`(${LIST})[)」』]? ?(?:まで)?(?:${cues})`, 'g'),
});
const FINISHED = String.raw`(?:[^、。はが\ue000-\uefff]{1,10})?[がのをも]? ?(?:すべて|全て|両方|とも)?(?:完了|終了|完成|実装|マージ|終わ|終え|済ん|済ませ|でき|揃|固ま|決ま)`;

const GRAMMAR: Rule[] = [
  english(
    String.raw`(?:depend(?:s|ing|ent|ency|encies)?|rel(?:y|ies)|build(?:s|ing)?|based|stacked)(?: \w+ly)?[ _](?:on|upon)|on top of|requires?|needs?|after|once|as soon as|follow(?:s|ing)|blocked (?:by|on)|gated (?:by|on)|wait(?:s|ing)? (?:for|on)|until|upon|assumes|when(?=.{1,30} (?:done|complete|finished|merged))`,
  ),
  {
    ...english(
      '(?:un)?blocks?|unlocks|enables|gates|feeds? into|before|prior to|precedes?|(?:prerequisites?|foundation) (?:for|of|to)|(?:required|needed) (?:for|by)',
    ),
    reverse: true,
  },
  trailing(String.raw`(?:must|should|has to|have to|needs? to) (?:be )?\w+ first`),
  trailing(
    `${FINISHED}(?:し|っ)?(?:後|[ただ](?:ら|後|あと|上で)|[てで]から|り?次第|を待|待ち|が(?:前提|必要|必須|条件)|を前提|に依存|ている(?:こと|必要|前提)|(?:てい)?ないと|するまで)|以降(?:に|で|いつでも|なら)|の?直?(?:後|あと)(?![半方ろ続])|(?:の[^、。はが\\ue000-\\uefff]{1,40})?[にへ]の?(?:のみ)?依存|(?:の[^、。はが]{1,10})?[がを] ?(?:必要|前提|必須)|を?待[ちっつ]|を受けて`,
  ),
  { ...trailing('(?:の|よりも?|に着手する|を始める)(?:前|先)(?:に|$)|の前提|を ?ブロック'), reverse: true },
  { cue: /[←⬅]/, pattern: new RegExp(`(?<!${MARK} ?)[←⬅]\\ufe0f? ?(${LIST})`, 'g') },
];

const ANY_CUE =
  /[←⬅]|first|depend|rel[yi]|build|based|stacked|top of|requir|need|after|once|soon as|follow|block|gate|feed|foundation|wait|until|upon|assumes|when|unlock|enables|before|prior|prece|prereq|後|あと|たら|だら|から|次第|依存|必[要須]|前|先|待|ブロック|こと|まで|上で|ないと|以降|条件|受けて/i;
const DENIED_BEFORE = /(?:\bnot|n't|\bno|\bnever|\bwithout|\bcannot)(?: [\w-]+){0,3} $/;
const PREFERRED = /\b(?:best|ideally|preferably)(?: done)? $/;
const DENIED_AFTER = /^(?:しな|せず|しませ|(?:関係)?は?(?:な[いしく]|無し|ありません)|では?な|としな)/;
const NO_PREREQUISITES =
  /\bno (?:dependenc|prereq|deps)|\bcan start (?:immediately|right away|any ?time)|依存(?:関係)?は?(?:なし|無し|ない)/i;
const CLAUSE_END = /[。;]|\. | [-–—] |, (?:but|while|whereas) /;
/** In 「T2 は T1 に、T3 は T2 に依存」, both clauses share one verb. */
const SHARED_VERB = new RegExp(`(?<=${MARK} ?)に、(?=[^。]{0,300}に依存)`, 'g');
const FIRST_LIST = new RegExp(LIST);
const LAST_LIST = new RegExp(`(${LIST})[^\\ue000-\\uefff]{0,60}$`);
const OPENING_LIST = new RegExp(`^(?:[^a-z\\u3040-\\uefff]|the |note|no |and ){0,8}(${LIST})`);
const TOPIC = new RegExp(`(${LIST})[^\\ue000-\\uefff、]{0,20}は`);
const OWN_VERB =
  /^ ?(?:can|may|should|must|will|depends?|requires?|needs?|blocks?|starts?|runs?|builds?|waits?|(?:is|are) (?:based|stacked|blocked))\b/;

/** Whether masked text says how tasks relate. */
export const statesOrder = (text: string): boolean =>
  GRAMMAR.some(({ cue, pattern }) => cue.test(text) && text.search(pattern) >= 0);

interface Clause {
  before: string;
  listed: string;
  after: string;
}

/** In "After T1, T2 and T3 can start", the matched list wrongly includes the next subject, so that is removed. */
function withoutNextSubject({ before, listed, after }: Clause): Clause {
  if (!OWN_VERB.test(after)) return { before, listed, after };
  const cut =
    before.trim() === ''
      ? listed.indexOf(',')
      : Math.max(listed.lastIndexOf(','), listed.lastIndexOf(' and '));
  return cut < 0
    ? { before, listed, after }
    : { before, listed: listed.slice(0, cut), after: listed.slice(cut) + after };
}

/** Returns the clause's explicit subject. Inside a task, another task can be the subject only at the very start. */
function subjectOf({ before }: Clause, used: Set<Reference>, masked: Masked, inTask: boolean): Reference[] {
  const unused = (piece = ''): Reference[] =>
    masked.in(piece).filter((one) => !used.has(one) && one.scopes.length > 0);
  if (inTask) return unused(OPENING_LIST.exec(before)?.[1]);
  for (const pattern of before.includes('は')
    ? [TOPIC, LAST_LIST, OPENING_LIST]
    : [LAST_LIST, OPENING_LIST]) {
    const subject = unused(pattern.exec(before)?.[1]);
    if (subject.length > 0) return subject;
  }
  return [];
}

function read(passage: Passage, { mentions, scopes }: Source): Statement[] {
  const { block, about, inTask, inOrderSection } = passage;
  const masked = mentions.mask(
    scopes.of(block) ? block.title : passage.words,
    about,
    inOrderSection || (!inTask && !about),
  );
  const force = /parallel|並[行列]/.test(masked.text) && !inTask && !about ? 'advice' : 'own';
  const grammar = masked.references.length === 0 ? [] : GRAMMAR.filter(({ cue }) => cue.test(masked.text));
  const statements: Statement[] = [];
  const used = new Set<Reference>();
  // "Phase 2: depends on Setup - blocks all stories": the label is the subject of every clause.
  const label = inTask ? '' : (/^([^:]{1,60}):/.exec(masked.text)?.[1] ?? '');

  for (const text of masked.text.replace(SHARED_VERB, 'に依存。').split(CLAUSE_END)) {
    const found = grammar.flatMap(({ pattern, reverse }) =>
      [...text.matchAll(pattern)].map((match) => ({ match, reverse })),
    );
    for (const { match, reverse } of found.sort((a, b) => a.match.index - b.match.index)) {
      const clause = withoutNextSubject({
        before: text.slice(0, match.index),
        listed: match[1] ?? '',
        after: text.slice(match.index + match[0].length),
      });
      const listed = masked.in(clause.listed);
      const denied = DENIED_BEFORE.test(clause.before);
      // "Cannot start before T1" and "not until T1" both mean waiting for T1.
      if ((denied && !/^(?:until|before)/.test(match[0])) || DENIED_AFTER.test(clause.after)) continue;
      for (const reference of listed) used.add(reference);

      let subject = scopesIn(
        subjectOf(clause, used, masked, inTask || (about !== undefined && !inOrderSection)),
      );
      if (subject.length === 0) subject = scopesIn(masked.in(label).filter((one) => !used.has(one)));
      if (subject.length === 0 && about) subject = [about];
      if (subject.length === 0) subject = scopesIn(masked.in(FIRST_LIST.exec(clause.after)?.[0] ?? ''));
      // In "T2 comes second. Builds on T1.", the subject is the task that opens the line.
      if (subject.length === 0 && inOrderSection)
        subject = scopesIn(masked.in(OPENING_LIST.exec(masked.text.replace(/^\S\. /, ''))?.[1] ?? ''));
      const evidence = block.text;
      if (subject.length === 0) continue;
      // "Once US1 is done, …" under US1 says nothing about what it waits for.
      const others = scopesIn(listed).filter((scope) => !subject.includes(scope));
      if (reverse && !denied)
        statements.push({
          waiting: scopesIn(listed),
          after: subject,
          evidence,
          force: force === 'own' ? 'partial' : force,
        });
      else if (others.length > 0 || hasUnknown(listed)) {
        statements.push({
          waiting: subject,
          after: others,
          unknown: hasUnknown(listed),
          inPassing: inTask,
          evidence,
          force: PREFERRED.test(clause.before) ? 'implied' : force,
        });
      }
    }
  }
  if (
    statements.length > 0 ||
    !NO_PREREQUISITES.test(block.text) ||
    /dependencies on|other/i.test(block.text)
  )
    return statements;
  const free = about ? [about] : scopesIn(masked.in(label || (OPENING_LIST.exec(masked.text)?.[1] ?? '')));
  return [{ waiting: free, after: [], evidence: block.text, force: 'own' }];
}

/** Reads sentences such as "after step 2", "T3 blocks T5", 「ステップ1が終わってから」 and 「US2 は US1 に依存」. */
export const sentences: StatementReader = (source) =>
  source.passages.flatMap((passage) => {
    const { block, about } = passage;
    const field = fieldOf(block)?.kind;
    const isLabelled = about !== undefined && (field === 'after' || field === 'before');
    return block.kind === 'code' ||
      isLabelled ||
      !(ANY_CUE.test(block.text) || NO_PREREQUISITES.test(block.text))
      ? []
      : read(passage, source);
  });
