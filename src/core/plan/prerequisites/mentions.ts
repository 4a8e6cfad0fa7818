import { fold, idReferences, type Reference } from './references';
import type { Scope, Scopes } from './scopes';

const FIRST_MARK = 0xe000;
/** Matches one reference in masked text. */
export const MARK = '[\\ue000-\\uefff]';
const MARKS = new RegExp(MARK, 'g');

const STORIES =
  /\b(?:(?:all|any|each|every)(?: \w+){0,2} (?:user )?stor(?:y|ies)(?: phases)?|user stories|(?<=no )user story(?= work))|(?:全|すべての|全ての|各)(?:ユーザー|機能)?ストーリー/g;
const EARLIER =
  /\b(?:all (?:of )?(?:the )?(?:(?:previous|prior|preceding|earlier|other|above) )?(?:tasks|steps|phases|tickets)(?: above)?|all (?:of )?(?:the )?(?:above|previous|prior|others)|everything (?:above|else))\b|(?:全|すべての|全ての)(?:タスク|ステップ|フェーズ|phase|工程)|上記(?:すべて|全て)|^(?:all|everything|すべて|全て|全部)(?=$|完了| ?\()/g;
const PREVIOUS =
  /\b(?:the )?(?:previous|preceding|prior) (?:step|task|phase|prompt|one)\b|(?:直前|前)の?(?:ステップ|タスク|フェーズ|工程|手順)|^(?:previous|above)$/g;
const THIS = /\bthis (?:phase|step|task)\b|(?:この|本)(?:フェーズ|ステップ|タスク)/g;

/** Folded text in which each reference is one private-use character, so that patterns can read the grammar around them. */
export class Masked {
  readonly text: string;

  constructor(
    readonly folded: string,
    readonly references: Reference[],
  ) {
    const plain = folded.replace(MARKS, ' ');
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
  private readonly groups = new Map<string, Scope | undefined>();
  private readonly groupName: RegExp;

  constructor(private readonly scopes: Scopes) {
    for (const scope of scopes.all
      .filter((scope) => !scopes.isTask(scope) && scope.tasks.length < scopes.tasks.length)
      .slice(0, 100)) {
      const title = fold(scope.block?.title ?? '')
        .replace(/ ?\(.*| [-–—] .*|:.*/, '')
        .replace(/[^\p{L}\d]+$/u, '');
      const names = scope.block?.markers.length ? [title, ...title.split(/ (?:&|and) |と|・/)] : [title];
      for (const name of new Set(names)) {
        // A name that two groups share names neither.
        if (name.length > 1 && name.length < 60)
          this.groups.set(name, this.groups.has(name) ? undefined : scope);
      }
    }
    const names = [...this.groups]
      .flatMap(([name, scope]) => (scope ? name : []))
      .sort((a, b) => b.length - a.length);
    const literals = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    this.groupName = new RegExp(`(?<![a-z\\d])(?:${literals.join('|') || '(?!)'})(?![a-z\\d])`, 'g');
  }

  /** `from` is the task or group that the line is about. Names are ordinary words too, so they count only on request. */
  mask(line: string, from: Scope | undefined, withNames: boolean): Masked {
    const folded = fold(line);
    const references = idReferences(folded, this.scopes, from);
    const add = (pattern: RegExp, scopesFor: (words: string) => (Scope | undefined)[]): void => {
      for (const { 0: words, index: start } of folded.matchAll(pattern)) {
        const end = start + words.length;
        if (references.some((other) => other.start < end && start < other.end)) continue;
        const scopes = scopesFor(words).filter((scope) => scope !== undefined);
        if (scopes.length > 0) references.push({ scopes, start, end });
      }
    };
    if (withNames) add(this.groupName, (name) => [this.groups.get(name)]);
    const subject = from ?? references.toSorted((a, b) => a.start - b.start)[0]?.scopes[0];
    const start = subject?.tasks[0] ?? 0;
    add(STORIES, () => this.scopes.stories());
    add(EARLIER, () => (start > 0 ? [{ tasks: Array.from({ length: start }, (_, place) => place) }] : []));
    add(PREVIOUS, (words) => [
      this.previous(start, !this.scopes.isTask(subject) || /phase|フェーズ/.test(words)),
    ]);
    add(THIS, () => [from]);
    return new Masked(
      folded,
      references.sort((a, b) => a.start - b.start),
    );
  }

  private previous(start: number, wholeGroup: boolean): Scope | undefined {
    const [task, own] = [this.scopes.tasks[start - 1], this.scopes.tasks[start]];
    const block = wholeGroup && task?.parent !== own?.parent ? task?.parent : task;
    return block && this.scopes.of(block);
  }
}
