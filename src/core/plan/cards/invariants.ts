import { fieldOf } from '../vocabulary/fields';
import { descendants, type Block } from '../outline/block';
import { isNamed } from '../outline/marker';
import { roleNamed, roleOf } from '../vocabulary/sections';

const MOST_INVARIANTS = 30;
/** These words mark a sentence as a constraint on all of the work. */
const BINDING =
  /^(?:do not|don't|never|always|keep|avoid|preserve|maintain|no (?:new|breaking|changes?)|(?:all|each|every|existing) .{0,60}\b(?:must|should))\b|\bmust (?:not|never|always|stay|remain|keep)\b|\b(?:stays?|remains?) unchanged|throughout|(?:ないこと|ないでください|禁止|厳守|必須|を維持(?:する|すること)?|(?:変更|追加|使用)しない|壊さない|変えない|使わない|触らない)。?$|^(?:常に|必ず)/i;
const INLINE_LABEL = /^([^:：]{1,30})[:：] ?(.+)/;

/** Collects the constraints on all tasks, from sections of rules and from sentences in the preamble and notes. */
export function invariantsOf(root: Block, tasks: Block[]): string[] {
  const isTask = new Set(tasks);
  const found: string[] = [];
  // A constraint inside a phase applies only to that phase, so it is left out.
  const isGeneral = (block: Block): boolean => !isTask.has(block) && !block.markers.some(isNamed);
  for (const block of descendants(root, isGeneral)) {
    if (block.kind !== 'item' && block.kind !== 'text') continue;
    const [, label = '', value = ''] = INLINE_LABEL.exec(block.title) ?? [];
    const section = block.parent && roleOf(block.parent);
    if (roleNamed(label) === 'rules') found.push(value);
    else if (block.children.length > 0 && /[:：]$|^.{0,30}$/.test(block.title)) continue;
    else if (section === 'rules' || (block.parent?.parent && roleOf(block.parent.parent) === 'rules'))
      found.push(block.title);
    else if (!(block.parent && fieldOf(block.parent)?.kind === 'doneWhen') && section !== 'order') {
      const sentences = (/^(?:important|note|重要|注意)$/i.test(label) ? value : block.title).split(
        /(?<=\.) |(?<=。)/,
      );
      found.push(
        ...sentences.filter(
          (sentence) => BINDING.test(sentence) && !/hesitate|worry|in mind|me posted/i.test(sentence),
        ),
      );
    }
  }
  return [...new Set(found.filter(Boolean))].slice(0, MOST_INVARIANTS);
}
