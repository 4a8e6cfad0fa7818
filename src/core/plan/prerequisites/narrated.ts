import { scopesIn, type Statement, type StatementReader } from './statement';

const THEN = /\b(?:then|finally|followed by|after that)\b|次に|その後|続いて|最後に/i;
/** A line with these words states prerequisites or exceptions, so it is not read as a simple sequence. */
const REASONED =
  /depend|requir|need|block|before|after(?! that)|once|any ?time|依存|独立|前に|完了後|いつでも/;
const ADVICE = /recommend|suggest|推奨|おすすめ/i;

/** Reads "Start with T1. Then T2 and T3, and finally T4" in a section about order. */
export const narrated: StatementReader = ({ passages, mentions }) =>
  passages.flatMap(({ block, words, inOrderSection }): Statement[] => {
    if (!inOrderSection || block.kind === 'code' || !THEN.test(block.text)) return [];
    const line = mentions.mask(words, undefined, false);
    if (REASONED.test(line.text)) return [];
    const stops = line.text
      .replace(/\([^()]*\)/g, '')
      .split(THEN)
      .map((stop) => scopesIn(line.in(stop.split(/[。;]|\. /, 1)[0] ?? '')))
      .filter((stop) => stop.length > 0);
    return stops.slice(1).map((waiting, at) => ({
      waiting,
      after: (stops[at] ?? []).filter((scope) => !waiting.includes(scope)),
      evidence: block.text,
      force: ADVICE.test(`${block.parent?.text} ${block.text}`) ? 'implied' : 'drawn',
    }));
  });
