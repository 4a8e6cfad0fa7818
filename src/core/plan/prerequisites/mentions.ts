import { groupNames, taskNames, type Names } from './names';
import { normalise, idReferences, type Reference } from './references';
import type { Scope, Scopes } from './scopes';

const FIRST_MARK = 0xe000;
/** Matches one reference in masked text. */
export const MARK = '[\\ue000-\\uefff]';
const MARKS = new RegExp(MARK, 'g');

const STORIES =
  /\b(?:(?:all|any|each|every)(?: \w+){0,2} (?:user )?stor(?:y|ies)(?: phases)?|(?:user|the(?: desired)?) stories|(?<=no )user story(?= work))|(?:全|すべての|全ての|各)(?:ユーザー|機能)?ストーリー|ユーザーストーリー(?= ?\()/g;
/** Matches "all other tasks". It means the earlier tasks, or the later ones if it has a word from `LATER`. */
const THE_REST =
  /\b(?:(?:all|any|every) (?:of )?(?:the )?(?:(?:previous|prior|preceding|earlier|other|above|subsequent|later|remaining) )?(?:(?:implementation|development|code) )?(?:(?:sub-?)?tasks?|steps?|phases?|tickets?|work)(?: above)?|(?<=(?:depends on|after|blocks) )all(?= ?[^a-z ]| ?$)|the rest(?! of)|all (?:of )?(?:the )?(?:above|previous|prior|others)|(?:previous|prior|preceding) (?:tasks|steps|phases)|everything(?: above| else)?)\b|(?:以降の|後続の|他の)?(?:全|すべての|全ての)(?:実装|残り?の?)?(?:タスク|ステップ|フェーズ|工程|実装)|全[a-z]+(?![a-z\d-])|上記(?:すべて|全て)|(?:すべて|全て)(?=の前提)|^(?:all|すべて|全て|全部)(?=$|完了| ?\()/g;
const LATER =
  /subsequent|later|remaining|以降|後続|(?:blocks?|before(?: starting)?|for|enables|gates|unlocks):? $/;
const PREVIOUS =
  /\b(?:the )?(?:previous|preceding|prior) (?:step|task|phase|prompt|one)\b|(?:直前|前)の?(?:ステップ|タスク|フェーズ|工程|手順)|^(?:previous|above)$/g;
/** Matches a pronoun that refers to the tasks of the previous sentence. */
const THOSE =
  /(?<=depends? on |after |once |requires |needs )(?:both|these|those|them|this|that)(?= ?[.,;]|$| (?:are|is|complet|finish|land))|\b(?:both|they)(?= (?:all |both )?(?:needs?|depends?|requires?) )/g;
const SENTENCE_END = /。|\. |;|, but /g;
const THIS = /\bthis (?:phase|step|task)\b|(?:この|本)(?:フェーズ|ステップ|タスク)/g;

/**
 * Replaces each reference in normalised text with one private-use character, so that patterns can match the grammar
 * around it.
 */
export class Masked {
  readonly text: string;

  constructor(
    readonly normalised: string,
    readonly references: Reference[],
  ) {
    const plain = normalised.replace(MARKS, ' ');
    const parts = references.map(
      ({ start }, index) =>
        plain.slice(references[index - 1]?.end ?? 0, start) + String.fromCharCode(FIRST_MARK + index),
    );
    this.text = parts.join('') + plain.slice(references.at(-1)?.end ?? 0);
  }

  /** The references in a piece of the masked text. */
  in(piece: string): Reference[] {
    return (piece.match(MARKS) ?? []).flatMap(
      (mark) => this.references[mark.charCodeAt(0) - FIRST_MARK] ?? [],
    );
  }
}

/** Finds what a line refers to: by id, by a phase's name, or by words such as "the previous step". */
export class Mentions {
  private readonly groups: Names;
  private readonly titles: Names;

  constructor(private readonly scopes: Scopes) {
    this.groups = groupNames(scopes);
    this.titles = taskNames(scopes);
  }

  /** `from` is the task or group that the line is about. Names can be ordinary words, so they count only with `withNames`. */
  mask(line: string, from: Scope | undefined, withNames: boolean): Masked {
    const normalised = normalise(line);
    const references = idReferences(normalised, this.scopes, from);
    const add = (
      pattern: RegExp,
      scopesFor: (words: string, before: string) => (Scope | undefined)[],
    ): void => {
      for (const { 0: words, index: start } of normalised.matchAll(pattern)) {
        const end = start + words.length;
        if (references.some((other) => other.start < end && start < other.end)) continue;
        // In "Tests (T4-T7)" the ids say exactly what the words mean.
        if (
          references.some(
            (other) =>
              other.start > end && /^ ?\($/.test(normalised.slice(end, other.start)) && pattern !== STORIES,
          )
        )
          continue;
        const scopes = scopesFor(words, normalised.slice(0, start)).filter((scope) => scope !== undefined);
        if (scopes.length > 0) references.push({ scopes, start, end });
      }
    };
    add(this.titles.pattern, (name) => [this.titles.get(name)].filter((scope) => scope !== from));
    if (withNames) add(this.groups.pattern, (name) => [this.groups.get(name)]);
    const ends = [...normalised.matchAll(SENTENCE_END)].map(({ index }) => index);
    const sentenceAt = (place: number): number => ends.findLastIndex((end) => end < place);
    const inSentence = (number: number): Scope[] =>
      references
        .filter(({ start }) => (ends[number] ?? -1) < start && start <= (ends[number + 1] ?? Infinity))
        .sort((a, b) => a.start - b.start)
        .flatMap(({ scopes }) => scopes);
    const subjectAfter = (before: string): Scope | undefined =>
      (sentenceAt(before.length) >= 0 ? undefined : from) ?? inSentence(sentenceAt(before.length))[0] ?? from;
    add(STORIES, () => [this.scopes.stories]);
    add(THE_REST, (words, before) => {
      const family = /^全([a-z]+)$/.exec(words)?.[1];
      const subject = subjectAfter(before);
      if (!subject || (family && !this.scopes.uses(family))) return [];
      // "Blocks everything" and 「全ての前提」 refer to the later tasks.
      const isLater =
        LATER.test(words) ||
        LATER.test(before.slice(-12)) ||
        normalised.startsWith('の前提', before.length + words.length);
      const places = [...this.scopes.tasks.keys()];
      const tasks = isLater
        ? places.slice((subject.tasks.at(-1) ?? 0) + 1)
        : places.slice(0, subject.tasks[0]);
      return tasks.length > 0 ? [{ tasks }] : [];
    });
    add(PREVIOUS, (words, before) => [this.previous(subjectAfter(before), /phase|フェーズ/.test(words))]);
    add(THOSE, (_, before) => inSentence(sentenceAt(before.length) - 1));
    add(THIS, () => [from]);
    return new Masked(
      normalised,
      references.sort((a, b) => a.start - b.start),
    );
  }

  private previous(subject: Scope | undefined, isPhase: boolean): Scope | undefined {
    const start = subject?.tasks[0] ?? 0;
    const wholeGroup = isPhase || !this.scopes.isTask(subject);
    const [task, own] = [this.scopes.tasks[start - 1], this.scopes.tasks[start]];
    const block = wholeGroup && task?.parent !== own?.parent ? task?.parent : task;
    return block && this.scopes.of(block);
  }
}
