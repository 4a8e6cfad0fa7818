import { descendants, groupBy, type Block } from '../outline/block';
import { fieldOf } from '../vocabulary/fields';
import type { Mentions } from './mentions';
import type { Scope, Scopes } from './scopes';
import { scopesIn, type Passage, type Source, type Statement, type StatementReader } from './statement';

interface Wave {
  members: Scope[];
  evidence: string;
}

const inARow = (waves: Wave[], force: Statement['force']): Statement[] =>
  waves.length < 2
    ? []
    : waves.map(({ members, evidence }, at) => ({
        waiting: members,
        after: waves[at - 1]?.members ?? [],
        evidence,
        force,
      }));

/** Reads Kiro's task dependency graph: `{"waves": [{"id": 0, "tasks": ["1.1", "1.2"]}, …]}`. */
function kiroWaves({ passages, mentions }: Source): Statement[] {
  return passages
    .filter(({ block, inTask }) => !inTask && block.kind === 'code' && block.title.includes('"waves"'))
    .flatMap(({ block }) => {
      const lists = [...block.title.matchAll(/"tasks": ?\[([^[\]]{1,1000})\]/g)].map(([whole, ids = '']) => ({
        members: scopesIn(mentions.mask(ids.replace(/["\s]/g, ''), undefined, false).references),
        evidence: whole.replace(/\s+/g, ' '),
      }));
      return inARow(lists, 'drawn');
    });
}

/** The tasks that a line lists after its own number, or under it. */
function membersOf(block: Block, mentions: Mentions): Scope[] {
  const own = block.markers.length > 1 ? block.text.replace(/^\S+/, '') : block.title;
  const lines = [own, ...block.children.filter((child) => !fieldOf(child)).map(({ text }) => text)];
  return lines.slice(0, 50).flatMap((line) => {
    const [listed = ''] = line
      .replace(/[(（][^()（）]*[)）]/g, '')
      .split(/after|depends|needs|requires|←/i, 1);
    return scopesIn(mentions.mask(listed, undefined, false).references);
  });
}

/** Makes `Wave 1: T1, T2` a name that the rest of the plan can use. */
export function nameListedGroups(scopes: Scopes, mentions: Mentions): void {
  for (const block of descendants(scopes.root, (block) => !scopes.isTask(scopes.of(block)))) {
    const marker = block.markers.find(({ kind }) => kind === 'phase');
    if (!marker || scopes.marked(marker)?.block?.markers[0]?.word === marker.word) continue;
    scopes.name(
      marker,
      membersOf(block, mentions).filter((scope) => scopes.isTask(scope)),
    );
  }
}

/** A line with these words states its own rule, so its position in the list does not make it a wave. */
const RULE = /depend|requir|need|after|before|block|must|can |should|→|->|依存|は/i;

function isScheduled({ block, inTask, inOrderSection }: Passage, scopes: Scopes): boolean {
  const [marker] = block.markers;
  if (!marker || inTask || scopes.of(block)) return false;
  if (marker.kind === 'phase')
    return (
      /^(?:wave|group)$/.test(marker.word) ||
      (inOrderSection && marker.word !== 'track' && !scopes.marked(marker)?.block)
    );
  return inOrderSection && block.kind === 'item' && marker.word === '1.' && !RULE.test(block.text);
}

/** `Wave 1: T1, T2` above `Wave 2: T3`, or a numbered list under "Order", gives an order without saying what needs what. */
function listedWaves({ passages, mentions, scopes }: Source): Statement[] {
  const lines = passages.filter((passage) => isScheduled(passage, scopes));
  return [...groupBy(lines, ({ block }) => block.parent).values()].flatMap((siblings) => {
    const waves = siblings.map(({ block }) => ({
      members: membersOf(block, mentions),
      evidence: block.text,
    }));
    return inARow(
      waves.filter(({ members }) => members.length > 0),
      'implied',
    );
  });
}

/** Reads waves, which are batches of tasks that run one after another. */
export const waves: StatementReader = (source) => [...kiroWaves(source), ...listedWaves(source)];
