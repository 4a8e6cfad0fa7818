import { ancestors, descendants, groupBy, type Block } from '../outline/block';
import { markerOf, readMarker, type Marker } from '../outline/marker';
import { valueOf } from '../vocabulary/fields';
import { sharedTerms, similarity, termsOf } from '../vocabulary/similarity';

/** A scope is a task or a group of tasks that a prerequisite can name. `tasks` holds their positions in the plan. */
export interface Scope {
  block?: Block;
  tasks: number[];
}

const STORY = /^(?:user story|ユーザーストーリー|us) ?(\d+)/i;
const PHASE_LIST = /(phases|stages|milestones|フェーズ|マイルストーン)(?:一覧|分け)?[:：]?$/i;
/** In a larger plan, names are not compared with titles, because that would be too slow. */
const TITLES_COMPARED = 300;

function markersOf(block: Block): Marker[] {
  const { title } = block;
  const given = readMarker(valueOf(block, 'id') ?? '')?.marker;
  const markers = given ? [...block.markers, given] : block.markers;
  const [own] = markers;
  // An item "2." under "Phases" is phase 2.
  const listed = PHASE_LIST.exec(block.parent?.title ?? '')?.[1];
  if (listed && own?.kind === 'number') return [...markers, markerOf(listed, own.id)];
  const story = STORY.exec(title)?.[1] ?? /[(（]us(\d+)[)）]/i.exec(title)?.[1];
  return story ? [...markers, markerOf('story', story)] : markers;
}

const slugOf = ({ slug, markers, tags }: Block): string | undefined =>
  slug ?? markers.find(({ id }) => /^[a-z]$/.test(id))?.id ?? tags[0];

/** Looks up the plan's tasks and groups by the names that its text may use for them. */
export class Scopes {
  readonly all: Scope[];
  /** All the user stories together, if there are any. */
  readonly stories?: Scope;
  private readonly byBlock = new Map<Block, Scope>();
  private readonly byId: Map<string, { marker: Marker; scope: Scope }[]>;
  private readonly bySlug: Map<string | undefined, Scope[]>;
  private readonly words: Set<string>;
  /** Words that number something inside tasks, as "Step 2" does under "Task 1". */
  private readonly innerWords: Set<string>;
  private terms?: { scope: Scope; terms: Set<string> }[];

  constructor(
    readonly root: Block,
    readonly tasks: Block[],
  ) {
    tasks.forEach((task, place) => {
      for (const block of [task, ...ancestors(task).slice(0, -1)]) {
        const scope = this.byBlock.get(block) ?? { block, tasks: [] };
        scope.tasks.push(place);
        this.byBlock.set(block, scope);
      }
    });
    this.all = [...this.byBlock.values()];
    this.bySlug = groupBy(this.all, ({ block }) => block && slugOf(block));
    const marked = [...this.byBlock].flatMap(([block, scope]) =>
      markersOf(block).map((marker) => ({ marker, scope })),
    );
    const tagged = tasks.flatMap((task, place) => labelsOf(task).map((marker) => ({ marker, place })));
    const taken = new Set(marked.map(({ marker }) => `${marker.word} ${marker.id}`));
    for (const [name, members] of groupBy(tagged, ({ marker }) => `${marker.word} ${marker.id}`)) {
      if (members[0] && !taken.has(name))
        marked.push({ marker: members[0].marker, scope: { tasks: members.map(({ place }) => place) } });
    }
    // Drawings shorten "Task 3" to "T3".
    if (!marked.some(({ marker }) => marker.word === 't')) {
      for (const { marker, scope } of marked.filter(({ marker }) => marker.word === 'task'))
        marked.push({ marker: markerOf('t', marker.id), scope });
    }
    this.byId = groupBy(marked, ({ marker }) => marker.id);
    const inStories = marked.flatMap(({ marker, scope }) => (marker.word === 'story' ? scope.tasks : []));
    if (inStories.length > 0) this.stories = { tasks: [...new Set(inStories)].sort((a, b) => a - b) };
    this.words = new Set(marked.map(({ marker }) => marker.word));
    this.innerWords = new Set(
      tasks.flatMap((task) => descendants(task).flatMap((block) => block.markers[0]?.word ?? [])),
    );
  }

  /** Names a group of tasks that are not adjacent. A name that is already in use keeps its first meaning. */
  name(marker: Marker, members: Scope[]): void {
    const sameId = this.byId.get(marker.id) ?? [];
    if (members.length === 0 || sameId.some((other) => other.marker.word === marker.word)) return;
    const tasks = [...new Set(members.flatMap((member) => member.tasks))].sort((a, b) => a - b);
    this.byId.set(marker.id, [...sameId, { marker, scope: { tasks } }]);
    this.words.add(marker.word);
  }

  of(block: Block): Scope | undefined {
    return this.byBlock.get(block);
  }

  isTask(scope?: Scope): boolean {
    return scope?.block !== undefined && scope.block === this.tasks[scope.tasks[0] ?? -1];
  }

  /** Does the plan number its tasks or groups with this word or these letters? */
  uses(word: string): boolean {
    return this.words.has(word);
  }

  numbersInside(word: string): boolean {
    return this.innerWords.has(word);
  }

  /** Resolves "step 2", "T014" or a bare "3" as it is meant inside `from`. */
  marked(wanted: Marker, from?: Scope): Scope | undefined {
    const sameId = this.byId.get(wanted.id) ?? [];
    let found = sameId.filter(({ marker }) => marker.word === wanted.word && wanted.kind !== 'number');
    if (found.length === 0 && (wanted.kind === 'number' || !this.uses(wanted.word))) {
      if (wanted.kind === 'code' || (wanted.kind !== 'number' && this.innerWords.has(wanted.word))) return;
      // People say "step 2" of an item "2." and "task 2" of a "Step 2".
      const fits = ({ marker, scope }: (typeof sameId)[number]): boolean =>
        wanted.kind === 'phase'
          ? marker.kind === 'number' && !this.isTask(scope)
          : marker.kind !== 'phase' || wanted.kind === 'number' || this.isTask(scope);
      const alike = sameId.filter(fits);
      const tasks = alike.filter(
        ({ scope }) => this.isTask(scope) === (wanted.word !== '' || !from || this.isTask(from)),
      );
      found = tasks.length > 0 ? tasks : alike;
      const counted = this.tasks[Number(wanted.id) - 1];
      if (found.length === 0 && this.words.size === 0 && wanted.kind !== 'phase' && counted)
        return this.of(counted);
    }
    return nearest(
      found.map(({ scope }) => scope),
      from,
    );
  }

  /** The one task or group whose id is this name or letter. */
  slugged(name: string): Scope | undefined {
    const [found, other] = this.bySlug.get(name.trim().toLowerCase()) ?? [];
    return other ? undefined : found;
  }

  /** The one task or group whose title these words stand for. */
  titled(words: string): Scope | undefined {
    if (this.all.length > TITLES_COMPARED) return;
    const bySlug = this.slugged(words);
    if (bySlug) return bySlug;
    this.terms ??= this.all.map((scope) => ({ scope, terms: termsOf(scope.block?.title ?? '') }));
    const wanted = termsOf(words);
    const [best, second] = this.terms
      .map(({ scope, terms }) => {
        const contained = wanted.size > 0 && sharedTerms(wanted, terms) === wanted.size;
        return { scope, score: similarity(wanted, terms) + (contained ? 0.5 : 0) };
      })
      .filter(({ score }) => score >= 0.65)
      .sort((a, b) => b.score - a.score);
    return best && best.score - (second?.score ?? 0) > 0.1 ? best.scope : undefined;
  }
}

/** Returns the groups that a task assigns itself to, such as spec-kit's `[US1]` or the `2` of `2.1`. */
function labelsOf({ tags, markers: [marker] }: Block): Marker[] {
  const stories = tags
    .flatMap((tag) => STORY.exec(tag)?.[1] ?? [])
    .map((number) => markerOf('story', number));
  return marker?.id.includes('.')
    ? [...stories, { ...marker, id: marker.id.replace(/\.[^.]*$/, '') }]
    : stories;
}

/** Where numbers start again in each phase, the one in the same phase is meant, or else the last one before. */
function nearest(scopes: Scope[], from?: Scope): Scope | undefined {
  if (scopes.length < 2 || !from) return scopes[0];
  const start = from.tasks[0] ?? 0;
  const others = scopes.filter((scope) => scope !== from && scope.block);
  return (
    others.find(({ block }) => block?.parent === from.block?.parent || block?.parent === from.block) ??
    others.findLast(({ tasks }) => (tasks[0] ?? 0) < start) ??
    scopes[0]
  );
}
