import type { Masked } from './mentions';
import { isDiagram } from './passages';
import type { Reference } from './references';
import type { Scope } from './scopes';
import {
  oriented,
  scopesIn,
  type Passage,
  type Source,
  type Statement,
  type StatementReader,
} from './statement';
import { traceWires } from './wires';

const ARROW = /[-=─]>|[→⇒➡⟶▶►➔➜]|─{2}/;
const BACK_ARROW = /<[-=─]|[←⇐⟵]/;
const DRAWN = /[-=─]>|<[-=─]|[→⇒➡⟶▶►➔➜←⇐⟵↓▼├└│─|]|--/;
/** These characters connect to another line, so their line cannot be read alone. */
const JUNCTION = /[│├┤┬┴┼┌┐└┘╭╮╰╯↓▼↳]|[|+`\\]-|-\+|(?:^| )[|v](?: |$)/;
const CRITICAL_PATH = /critical path|クリティカルパス|最長経路/i;
const SUGGESTION = /(?:recommend|suggest)ed (?:\w+ )?(?:order|sequence)|推奨|おすすめ/i;
/** Matches a remark in brackets after a node, as in "T5 (needs T2)". */
const REMARK = /(?<=[\ue000-\uefff][^(→>←─]{0,40})\((?=[^()]*[a-z\u3040-\u9fff])[^()]*\)/g;
/** Matches a chain inside a node, as in "US1 (T2 → T3)". */
const INNER_CHAIN = /\(([^()]*(?:→|->)[^()]*)\)/g;
/** An arrow followed by words, as in "T2 → depends on T1", is a sentence and not a chain. */
const SENTENCE =
  /(?:→|->|←|<-) ?(?:depends|requires|needs|after|(?:in )?parallel|independent)|に依存|と並[行列]|[\ue000-\uefff] ?の?(?:完了)?後 *$/;

const LONGEST_DRAWING = 300;

interface Edge {
  before: Reference[];
  waiting: Reference[];
  evidence: string;
}

/** Reads chains such as "T1 → T2, T3 → T4". Text before an opening colon or after a closing one is a caption. */
function chainsIn(line: Masked, evidence: string): Edge[] {
  const inner = [...line.text.matchAll(INNER_CHAIN)].map(([, chain = '']) => chain);
  const outer = line.text.replace(INNER_CHAIN, (chain, _, at: number) =>
    /[\ue000-\uefff] ?$/.test(line.text.slice(0, at)) ? '' : chain.replace(/[^\ue000-\uefff]/g, ''),
  );
  const chains = [...outer.split(/[;。]|\. /), ...inner].filter((chain) => !SENTENCE.test(chain));
  return chains.flatMap((chain) => {
    const backwards = BACK_ARROW.test(chain);
    const stops = chain
      .replace(REMARK, '')
      .split(backwards ? BACK_ARROW : ARROW)
      .map((stop, index) => (index === 0 ? stop.split(':').reverse() : stop.split(':')))
      .map((parts) => parts.map((part) => line.in(part)).find((found) => found.length > 0) ?? [])
      .filter((stop) => scopesIn(stop).length > 0);
    if (backwards) stops.reverse();
    return stops.slice(1).map((waiting, index) => ({ before: stops[index] ?? [], waiting, evidence }));
  });
}

/** Reads the edges of a drawing that spans several lines. */
function wiresIn(lines: string[], mask: (words: string) => Masked): Edge[] {
  const nodesIn = (words: string): { reference: Reference; words: string }[] => {
    const label = mask(words);
    const named = label.text.replace(REMARK, '').split(/←|<[-=]|depends|needs|requires|after|依存/, 1);
    const parts = (named[0] ?? '').split(':').map((part) => label.in(part));
    const references = parts.find((found) => scopesIn(found).length > 0) ?? [];
    return references.map((reference) => ({ reference, words: words.trim() }));
  };
  const placeOf = ({ scopes }: Reference): number => scopes[0]?.tasks[0] ?? 0;
  return traceWires(lines, nodesIn).flatMap(({ sources, targets }) =>
    targets.map(({ reference, words }) => {
      // Where several wires share a trunk, only the plan's order tells which way each runs.
      const isShared = sources.length > 1 && targets.length > 1;
      const before = sources.filter((one) => !isShared || placeOf(one.reference) < placeOf(reference));
      return {
        before: before.map((one) => one.reference),
        waiting: [reference],
        evidence: `${[...new Set(before.map((one) => one.words))].join(', ')} → ${words}`,
      };
    }),
  );
}

/** An arrow to "T4-T9" says nothing about the order within that range. */
const asGroup = ({ scopes }: Reference): Scope[] =>
  scopes.length > 1 ? [{ tasks: scopes.flatMap(({ tasks }) => tasks) }] : scopes;

function read({ block, words: own, inOrderSection }: Passage, { mentions }: Source): Statement[] {
  const lines = block.kind === 'code' ? block.title.split('\n').map((line) => line.slice(0, 400)) : [own];
  const mask = (words: string): Masked => mentions.mask(words, undefined, inOrderSection);
  const isWired = block.kind === 'code' && lines.some((line) => JUNCTION.test(line));
  const edges = [
    ...lines
      .filter((line) => !isWired || BACK_ARROW.test(line))
      .flatMap((line) => chainsIn(mask(line), line.trim())),
    ...(isWired ? wiresIn(lines.slice(0, LONGEST_DRAWING), mask) : []),
    ...lines.flatMap((line, at) => {
      // A chain that was wrapped goes on from the end of the line above.
      if (!/^ *(?:→|->|↓ *\S)/.test(line) || line.includes('│')) return [];
      const end = lines[at - 1]?.split(ARROW).at(-1) ?? '';
      return chainsIn(mask(`${end} ${line.replace('↓', '→')}`), line.trim());
    }),
  ];
  const forceOf = (evidence: string): Statement['force'] => {
    const caption = `${block.parent?.text} ${evidence}`;
    if (SUGGESTION.test(caption)) return 'implied';
    return CRITICAL_PATH.test(caption) ? 'advice' : 'drawn';
  };
  return edges
    .filter(
      ({ before, waiting, evidence }) =>
        inOrderSection ||
        forceOf(evidence) !== 'drawn' ||
        [...before, ...waiting].every(({ bare }) => !bare) ||
        /order|depend|順|依存/i.test(evidence),
    )
    .map(({ before, waiting, evidence }): Statement => {
      const own = new Set(scopesIn(waiting).flatMap(({ tasks }) => tasks));
      return {
        waiting: waiting.flatMap(asGroup),
        // A tree also draws a phase over its own tasks.
        after: scopesIn(before).filter(({ tasks }) => !tasks.some((place) => own.has(place))),
        evidence,
        force: forceOf(evidence),
      };
    })
    .filter(({ waiting, after }) => waiting.length > 0 && after.length > 0);
}

/** Reads `Phase 1 → Phase 2`, `T3 ← T1, T2` and drawn graphs. Arrows inside a task show data flow, so they are ignored. */
export const arrows: StatementReader = (source) => {
  const drawn = source.passages.filter(
    ({ block, inTask, fenced }) =>
      !inTask &&
      !fenced &&
      (block.kind === 'code' ? isDiagram(block) && DRAWN.test(block.title) : DRAWN.test(block.text)),
  );
  // A graph that is drawn downwards gives the order even if it contradicts the plan's numbers.
  const runsDown = ({ block }: Passage): boolean => /[↓▼]/.test(block.title);
  const readAll = (passages: Passage[]): Statement[] => passages.flatMap((passage) => read(passage, source));
  return [
    ...readAll(drawn.filter(runsDown)),
    ...oriented(readAll(drawn.filter((passage) => !runsDown(passage)))),
  ];
};
