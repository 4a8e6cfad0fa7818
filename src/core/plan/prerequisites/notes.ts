// A card's goal goes to an agent that sees neither the plan nor the later cards. "Depends on: Step 2" has become a link,
// and would only send it looking for a step that it cannot find.
import { descendants, type Block } from '../outline/block';
import { plainText } from '../outline/inline';
import { fieldKind, fieldOf } from '../vocabulary/fields';
import { namesIn, NONE } from './labelled';
import type { Scope } from './scopes';
import { hasUnknown, scopesIn, type Source } from './statement';

/** The plan's text after its notes about order have been removed. */
export interface Wording {
  lines: string[];
  omitted: Set<Block>;
  /** Titles without their notes. */
  titles: Map<Block, string>;
}

const ORDERING =
  /depend|requir|need|after|once|before|block|prereq|parallel|wait|until|first|builds on|独立|以降|たら|依存|前提|先行|後|あと|から|前に|並[行列]|ブロック|←/i;
/** A sentence is only about order if it holds nothing but references and these words. */
const ORDER_WORDS =
  /\b(?:this|it|is|are|be|been|has|have|can|cannot|must|should|do|not|run|starts?|begin|done|complete[ds]?|completion|finished|merged|first|only|both|all|and|the|of|to|for|with|in|on|by|depends?|requires?|needs?|after|once|before|(?:un)?block(?:s|ed)?|parallel|waits?|until|builds|ships|lands|independent|so|they|you|go|either|any|order|needed|required)\b|独立|以降|揃|完了|終わ|依存|前提|必要|必須|着手|開始|実[施行]|並[行列]|可能?|[後前進]|[ぁ-ん]/g;
const FREE = /^(?:no (?:dependencies|deps)|independent|依存なし)\.?$/i;
/** Matches a remark in brackets or at the end of a title. */
const REMARK =
  / ?[(（[]([^()（）[\]]+)[)）\]]|(?:[.,] |。| [-–—|] | ?※| (?=←))((?:(?!\. | [-–—|] |[。※]).)+)$/g;
/** Matches the separator between notes that share a line. */
const BREAK = /(?<= [|/·] |。|[^\d]\.\*{0,2} |\d\.\*{0,2} (?=[A-Z*]))/;
const LABELLED = /^(?:- )?([^:：】]{1,40})[:：】] ?(.*)/;

/** Whether the words only name tasks and their order. Brackets after a name merely describe that task. */
function namesOnly(words: string, about: Scope, { mentions, scopes }: Source, isLabelled: boolean): boolean {
  if (isLabelled && namesIn(words).every((name) => scopes.slugged(name))) return true;
  const { text, references } = mentions.mask(words, about, isLabelled);
  const rest = text.replace(/(?<=[\ue000-\uefff] ?)\([^()]*\)/g, '').replace(ORDER_WORDS, '');
  if (references.length > 0)
    return scopesIn(references).length > 0 && !hasUnknown(references) && !/[a-z\u3040-\u9fff]/.test(rest);
  return isLabelled && namesIn(words).every((name) => scopes.titled(name));
}

function isNote(words: string, about: Scope, source: Source): boolean {
  const [, label = '', value = ''] = LABELLED.exec(words) ?? [];
  const kind = fieldKind(label);
  if (kind === 'after') return isEmpty(value) || namesOnly(value, about, source, true);
  if (kind === 'before' || kind === 'parallel')
    return (
      /^(?:y|n|true|false|[可不○×])/i.test(value) ||
      isEmpty(value) ||
      source.mentions.mask(value, about, true).references.length > 0
    );
  return FREE.test(words) || (ORDERING.test(words) && namesOnly(words, about, source, false));
}

/** Whether the value says "None", perhaps with a remark in brackets. */
const isEmpty = (value: string): boolean =>
  NONE.test(value) && value.replace(/[(（].*[)）]| [-–—] can start.*/i, '').length < 20;

/** Takes out of each task the lines, and the parts of lines, that only say where it comes in the order. */
export function withoutOrderNotes(written: string[], source: Source): Wording {
  const lines = [...written];
  const omitted = new Set<Block>();
  const titles = new Map<Block, string>();
  for (const { block, about, inTask } of source.passages) {
    if (!inTask || !about || block.kind === 'code') continue;
    if (about.block === block) {
      if (!ORDERING.test(block.title)) continue;
      const title = block.title.replace(REMARK, (remark, inside?: string, last?: string) =>
        isNote(inside ?? last ?? '', about, source) ? '' : remark,
      );
      titles.set(block, title);
      continue;
    }
    const kind = fieldOf(block)?.kind;
    const isOrder = kind === 'after' || kind === 'before' || kind === 'parallel';
    if (!isOrder && !ORDERING.test(block.text)) continue;
    if (block.children.length > 0) {
      const label = kind === 'after' ? 'after' : 'blocks';
      const below = isOrder ? descendants(block) : [];
      const notes = below.filter(
        (line) =>
          line.children.length === 0 &&
          isNote(fieldOf(line) ? line.text : `${label}: ${line.text}`, about, source),
      );
      for (const note of notes) omitted.add(note);
      if (isOrder && notes.length === below.length) omitted.add(block);
      continue;
    }
    const line = lines[block.line - 1] ?? '';
    const isCell = block.parent?.kind === 'row' || block.parent?.declared || /^ *\|/.test(line);
    const [, margin = '', words = ''] = /^( *(?:[->] )?)(.*)/.exec(line) ?? [];
    const parts = isCell ? [block.text] : words.split(BREAK, 20);
    const kept = parts.filter((part) => !isNote(plainText(part).replace(/ [|/·]$/, ''), about, source));
    if (kept.length === 0) omitted.add(block);
    else if (kept.length < parts.length && parts.length < 20)
      lines[block.line - 1] = margin + kept.join('').replace(/ [|/·] $| $/, '');
  }
  return { lines, omitted, titles };
}
