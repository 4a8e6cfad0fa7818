import { groupBy } from '../outline/block';
import type { Scope } from './scopes';
import { scopesIn, type Source, type Statement, type StatementReader } from './statement';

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

/** Kiro's task dependency graph: `{"waves": [{"id": 0, "tasks": ["1.1", "1.2"]}, …]}`. */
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

/** `Wave 1: T1, T2` above `Wave 2: T3` gives an order without saying what needs what. */
function listedWaves({ passages, mentions, scopes }: Source): Statement[] {
  const lines = passages.filter(
    ({ block, inTask }) =>
      !inTask && /^(?:wave|group)$/.test(block.markers[0]?.word ?? '') && !scopes.of(block),
  );
  return [...groupBy(lines, ({ block }) => block.parent).values()].flatMap((siblings) => {
    const waves = siblings.map(({ block }) => {
      const listed = [block.title, ...block.children.map(({ text }) => text)].slice(0, 50);
      const named = listed.flatMap(
        (line) => mentions.mask(line.replace(/[(（][^()（）]*[)）]/g, ''), undefined, false).references,
      );
      return { members: scopesIn(named), evidence: block.text };
    });
    return inARow(
      waves.filter(({ members }) => members.length > 0),
      'implied',
    );
  });
}

/** Batches of tasks, each after the one before. */
export const waves: StatementReader = (source) => [...kiroWaves(source), ...listedWaves(source)];
