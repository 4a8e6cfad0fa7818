import { namedFiles } from '../../run/named-files';
import type { DraftCard, DraftStep } from '../draft';
import { clip, MAX_TITLE } from '../limits';

const MANY_STEPS = 10;
const MANY_FILES = 12;
const MANY_PARTS = 5;

const WHOLE =
  /\b(?:entire|whole|complete|full) (?:app|application|system|code ?base|backend|frontend|platform|site|product)\b|\b(?:build|implement|rewrite|migrate|develop|port) (?:everything|all (?:the )?(?:remaining )?(?:features|pages|screens|modules|services))|(?:全機能|全画面|すべての(?:機能|画面)|(?:アプリ|システム)全体)[をの](?:実装|開発|移行|書き直|作)/i;
const BARE_AREA =
  /^(?:build|implement|develop|create|rewrite) (?:the )?(?:app|application|back-?end|front-?end|ui|mvp)$|^(?:フロントエンド|バックエンド|アプリ)[をの]?(?:実装|開発)(?:する)?$/i;
const LONG_ESTIMATE =
  /^.{0,8}(?:estimate|effort|duration|工数|見積も?り?|期間).{0,12}?(?:\d ?(?:weeks?|months?|週間|[ヶかカ]月)|(?<![\d.])(?:[3-9]|\d\d) ?(?:days|人?日))/im;
const VAGUE =
  /^(?:fix|improve|optimi[sz]e|refactor|clean ?up|polish|enhance|handle|tidy|sort out|finish|finali[sz]e|work on|address)(?: [a-z/&-]+){0,3}$|^make (?:it|things|everything) |^(?:misc(?:ellaneous)?|other|bug ?fix(?:es|ing)|improvements|optimi[sz]ations?|refactoring|final (?:touches|polish))$|\b(?:tbd|as needed|and so on|somehow)\b|^[^a-z\d]{0,8}(?:改善|最適化|リファクタ(?:リング)?|見直し|調整|強化|直す|良くする)(?:する)?$|^(?:バグ|不具合|認証)[をの]?修正(?:する)?$|その他|いい感じ|適宜|諸々/i;

function tooBig({ title, body }: DraftStep, steps: DraftStep[]): string | undefined {
  const files = namedFiles({ title, body });
  const open = steps.filter((step) => !step.done);
  if (open.length >= MANY_STEPS) return open.map((step) => step.title).join('; ');
  if (files.length >= MANY_FILES) return files.join(', ');
  const parts = title.replace(/[(（][^()（）]*[)）]/g, '').split(/[,、]/);
  if (WHOLE.test(title) || (body === '' && (BARE_AREA.test(title) || parts.length >= MANY_PARTS)))
    return title;
  return LONG_ESTIMATE.exec(body)?.[0];
}

/** Flags a card that is too big for one session or too vague to check, and quotes the words that show it. */
export function flagsOf(card: DraftStep, steps: DraftStep[]): DraftCard['flags'] {
  if (card.done) return [];
  const big = tooBig(card, steps);
  if (big !== undefined) return [{ kind: 'too-big', evidence: clip(big, MAX_TITLE) }];
  const bare = card.doneWhen.length === 0 && card.body.length < 30;
  return bare && VAGUE.test(card.title) ? [{ kind: 'vague', evidence: card.title }] : [];
}
