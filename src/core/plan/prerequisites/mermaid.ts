import { groupBy } from '../outline/block';
import { readMarker } from '../outline/marker';
import type { Scope } from './scopes';
import { oriented, scopesIn, type Source, type Statement, type StatementReader } from './statement';

const NODE =
  /([\p{L}\d_.-]{1,60}?)(?:[[({]{1,2}"([^"]*)"[\])}]{1,2}|\[+([^\]]*)\]+|\(+([^)]*)\)+|\{+([^}]*)\}+)/gu;
const ARROW = /(?:--|==|-\.) [^>]{1,40}? (?:-->|==>|\.->)|(?:-{2,4}>|={2,4}>|-\.{1,3}->)(?: ?\|[^|]*\|)?/;

interface Chart {
  labels: Map<string, string>;
  members: Map<string, string[]>;
  edges: { from: string; to: string; evidence: string }[];
}

function parse(code: string): Chart {
  const chart: Chart = { labels: new Map(), members: new Map(), edges: [] };
  const open: string[] = [];
  for (const written of code.split(/\n|;(?= |$)/m).map((line) => line.trim().slice(0, 500))) {
    if (/^(?:%%|class|style|linkStyle|click|direction|graph|flowchart)/.test(written)) continue;
    const line = written.replace(/:::\w+/g, '').replace(NODE, (_, id: string, ...labels: unknown[]) => {
      chart.labels.set(
        id.replace(/^-+/, ''),
        labels
          .slice(0, 4)
          .join('')
          .replace(/<br ?\/?>|\\n/g, ' '),
      );
      return id;
    });
    if (line === 'end') open.pop();
    else if (line.startsWith('subgraph ')) open.push(line.slice(9).replace(/"/g, '').trim());
    else {
      const stops = line.split(ARROW).map((stop) => stop.split('&').map((id) => id.trim()));
      const subgraph = open.at(-1);
      if (subgraph)
        chart.members.set(subgraph, [...(chart.members.get(subgraph) ?? []).slice(-200), ...stops.flat()]);
      stops.slice(1).forEach((stop, index) => {
        for (const from of stops[index] ?? [])
          for (const to of stop) chart.edges.push({ from, to, evidence: written });
      });
    }
  }
  return chart;
}

/** A node is matched to a task by an id in its label, by its own id, or by its title. */
function scopesFor(id: string, label: string | undefined, { scopes, mentions }: Source): Scope[] {
  const opening =
    readMarker(`${label ?? id} `)?.marker ?? readMarker(`${label ?? id}`.replace(/^(\d+) /, '$1. '))?.marker;
  const byMarker = opening && scopes.marked(opening);
  if (byMarker) return [byMarker];
  const named = (words: string): Scope[] =>
    scopesIn(mentions.mask(words, undefined, false).references.filter(({ start }) => start === 0));
  const titled = scopes.titled(label ?? id);
  const digits = /^(?:t|task|step)_?(\d[\d_.]*)$/i.exec(id)?.[1];
  const guesses = [named(label ?? ''), named(id), titled ? [titled] : [], digits ? named(digits) : []];
  return guesses.find((found) => found.length > 0) ?? [];
}

function read(code: string, source: Source): Statement[] {
  const { labels, members, edges } = parse(code);
  const ids = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const own = (id: string): Scope[] => scopesFor(id, labels.get(id), source);
  const resolved = new Map(
    [...ids].map((id) => [
      id,
      members.has(id) && own(id).length === 0 ? (members.get(id) ?? []).flatMap(own) : own(id),
    ]),
  );
  // A chart in which at most half the nodes are tasks probably shows the architecture, so it is ignored.
  if ([...resolved.values()].filter((found) => found.length > 0).length * 2 <= ids.size) return [];

  const into = groupBy(edges, ({ to }) => to);
  /** Links pass through a node that is not a task, such as "Start" or "Review gate". */
  const behind = (start: string): Scope[] => {
    const seen = new Set([start]);
    for (const id of seen)
      if (resolved.get(id)?.length === 0 && seen.size < 100)
        for (const { from } of into.get(id) ?? []) seen.add(from);
    return [...seen].flatMap((id) => resolved.get(id) ?? []);
  };
  return oriented(
    edges
      .map(({ from, to, evidence }): Statement => ({
        waiting: resolved.get(to) ?? [],
        after: behind(from),
        evidence,
        force: 'own',
      }))
      .filter(({ waiting, after }) => waiting.length > 0 && after.length > 0 && after[0] !== waiting[0]),
  );
}

/** Reads the edges of a Mermaid flowchart whose nodes are the plan's tasks or phases. */
export const mermaid: StatementReader = (source) =>
  source.passages
    .filter(
      ({ block }) =>
        block.kind === 'code' && /^\s*(?:%%.*\n\s*)?(?:graph|flowchart) /i.test(block.title.slice(0, 300)),
    )
    .flatMap(({ block }) => read(block.title, source));
