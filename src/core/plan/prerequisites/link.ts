import type { DraftCard } from '../draft';
import { inferredLink, type Graph } from './graph';
import { clip } from '../limits';
import { groupBy, type Block } from '../outline/block';
import { valueOf } from '../vocabulary/fields';
import { arrows } from './arrows';
import { inSequence } from './in-sequence';
import { inferLinks } from './infer';
import { labelled } from './labelled';
import { listing } from './listing';
import { Mentions } from './mentions';
import { mermaid } from './mermaid';
import { narrated } from './narrated';
import { parallelPairs } from './parallel';
import { passagesOf } from './passages';
import { Scopes, type Scope } from './scopes';
import { sentences } from './sentences';
import type { Source, Statement, StatementReader } from './statement';
import { nameListedGroups, waves } from './waves';

/** If two readers find the same link, its evidence comes from the first. */
const READERS: StatementReader[] = [
  labelled,
  sentences,
  listing,
  mermaid,
  arrows,
  waves,
  inSequence,
  narrated,
];
const EVIDENCE_LENGTH = 300;
/** Up to this many prerequisites are linked as stated, and cut down only when inference has shown which are implied. */
const LINKED_IN_FULL = 100;

const placesIn = (scopes: Scope[]): number[] => [...new Set(scopes.flatMap(({ tasks }) => tasks))];

/** Applies rules between groups, by linking each card of the waiting group to the last cards of the other. */
function linkGroups(statements: Statement[], keys: string[], graph: Graph): void {
  const rules = keys.map((): number[] => []);
  const awaited = statements.map(({ waiting, after }, index) => {
    const own = new Set(placesIn(waiting));
    for (const place of own) rules[place]?.push(index);
    // "Phase 2 needs T5", when T5 is in phase 2, says nothing about the order within it.
    return placesIn(after).flatMap((place) => (own.has(place) ? [] : (keys[place] ?? [])));
  });
  for (const places of groupBy([...keys.keys()], (place) => String(rules[place])).values()) {
    const [first = 0] = places;
    const evidenceFor = new Map<string, string>();
    for (const index of rules[first]?.toReversed() ?? []) {
      for (const key of awaited[index] ?? []) evidenceFor.set(key, statements[index]?.evidence ?? '');
    }
    let latest = graph.latest([...evidenceFor.keys()]);
    if (latest.length > LINKED_IN_FULL)
      latest = graph.reduceToLimit(latest, keys[first] ?? '', evidenceFor.get(latest[0] ?? '') ?? '');
    for (const key of places.map((place) => keys[place] ?? '')) {
      for (const before of latest) {
        if (!graph.precedes(before, key))
          graph.link(key, { key: before, inferred: false, evidence: evidenceFor.get(before) ?? '' });
      }
    }
  }
}

export function sourceOf(root: Block, tasks: Block[]): Source {
  const scopes = new Scopes(root, tasks);
  const mentions = new Mentions(scopes);
  nameListedGroups(scopes, mentions);
  return { scopes, passages: passagesOf(scopes), mentions };
}

/** Links the tasks' cards, and returns the positions of those whose prerequisites the plan states. */
export function linkCards(source: Source, cards: DraftCard[], graph: Graph): Set<number> {
  const { scopes } = source;
  const { tasks } = scopes;
  const keys = cards.map((card) => card.key);
  const keysIn = (named: Scope[]): string[] => placesIn(named).map((place) => keys[place] ?? '');
  const statements = READERS.flatMap((read) => read(source)).map((one) => ({
    ...one,
    evidence: clip(one.evidence, EVIDENCE_LENGTH),
  }));

  const givenFor = (...forces: Statement['force'][]): Set<Scope> =>
    new Set(statements.filter(({ force }) => forces.includes(force)).flatMap(({ waiting }) => waiting));
  const spelledOut = givenFor('own');
  const settled = givenFor('own', 'drawn', 'implied');
  const isHint = ({ force, waiting }: Statement): boolean =>
    force === 'implied' ||
    ((force === 'drawn' || force === 'advice') && waiting.some((scope) => spelledOut.has(scope)));
  const isSmall = (named: Scope[]): boolean =>
    named.length <= 20 && named.every((scope) => scopes.isTask(scope));
  const stated = statements.filter((statement) => !isHint(statement));
  const direct = new Set(stated.filter(({ waiting, after }) => isSmall(waiting) && isSmall(after)));

  for (const { waiting, after, evidence } of direct) {
    for (const key of keysIn(waiting))
      for (const before of keysIn(after)) graph.link(key, { key: before, inferred: false, evidence });
  }
  linkGroups(
    stated.filter((statement) => !direct.has(statement)),
    keys,
    graph,
  );
  for (const { waiting, unknown, evidence } of statements) {
    const [key] = unknown ? keysIn(waiting) : [];
    if (key) graph.report({ kind: 'unknown-reference', key, evidence });
  }
  for (const { waiting, after, force } of statements.filter(
    (statement) => isHint(statement) && isSmall(statement.waiting) && isSmall(statement.after),
  )) {
    // A schedule may order tasks that could run side by side, so a task's own prerequisites override it.
    for (const key of keysIn(waiting.filter((scope) => force === 'drawn' || !spelledOut.has(scope))))
      for (const before of keysIn(after)) graph.link(key, inferredLink(before));
  }

  // A rule between two ranges says nothing about the order within them.
  const specific = [...direct].filter(({ waiting, after }) => waiting.length === 1 || after.length === 1);
  const spokenOf = new Set(specific.flatMap(({ waiting, after }) => placesIn([...waiting, ...after])));
  // If a plan states most tasks' prerequisites, the other tasks are assumed to have none.
  const waiters = placesIn(specific.flatMap(({ waiting, inPassing }) => (inPassing ? [] : waiting)));
  const isComplete = spokenOf.size >= tasks.length * 0.75 && waiters.length >= tasks.length * 0.4;
  const firstOpen = tasks.map((): number | undefined => 0);
  for (const scope of settled) {
    for (const place of scope.tasks) {
      const first = firstOpen[place];
      firstOpen[place] =
        first === undefined || scopes.isTask(scope) ? undefined : Math.max(first, scope.tasks[0] ?? 0);
    }
  }
  // A task whose prerequisite could not be read must not be treated as having none.
  const unread = tasks.map((task) => valueOf(task, 'after') !== undefined);
  inferLinks(cards, graph, {
    firstOpen: (place, isGate) =>
      isComplete && !unread[place] && (spokenOf.has(place) || !isGate) ? undefined : firstOpen[place],
    parallel: parallelPairs(source),
  });
  return spokenOf;
}
