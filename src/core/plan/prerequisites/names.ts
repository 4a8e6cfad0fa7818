import { normalise } from './references';
import type { Scope, Scopes } from './scopes';

const MOST_NAMES = 100;
/** Spec-kit's dependency sections refer to its standard phases by any of these words. */
const STOCK_PHASES = [
  ['setup', 'セットアップ'],
  ['foundational', 'foundation', '基盤', '基礎'],
  ['implementation'],
  ['polish', '仕上げ', 'ポリッシュ'],
];

const titleOf = (scope: Scope): string =>
  normalise(scope.block?.title ?? '')
    .slice(0, 100)
    .replace(/ ?\(.*| [-–—] .*|:.*/, '')
    .replace(/[^\p{L}\d]+$/u, '');

/** Maps names to tasks or groups. A name that two of them share is ambiguous, so it matches neither. */
export class Names {
  readonly pattern: RegExp;
  private readonly named = new Map<string, Scope | undefined>();

  constructor(scopes: Scope[], namesOf: (scope: Scope) => string[]) {
    for (const scope of scopes.slice(0, MOST_NAMES)) {
      for (const name of new Set(namesOf(scope))) {
        if (name.length > 1 && name.length < 60)
          this.named.set(name, this.named.has(name) ? undefined : scope);
      }
    }
    const literals = [...this.named]
      .flatMap(([name, scope]) => (scope ? name : []))
      .sort((a, b) => b.length - a.length)
      .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    this.pattern = new RegExp(`(?<![a-z\\d])(?:${literals.join('|') || '(?!)'})(?![a-z\\d])`, 'g');
  }

  get(name: string): Scope | undefined {
    return this.named.get(name);
  }
}

/** A phase can be named by its title, or by either half of a title such as "Testing & polish". */
export function groupNames(scopes: Scopes): Names {
  const groups = scopes.all.filter(
    (scope) => !scopes.isTask(scope) && scope.tasks.length < scopes.tasks.length,
  );
  const phases = groups.filter(
    ({ block }) => block?.markers.length && !/story|ストーリー/i.test(block.title),
  );
  const stock = STOCK_PHASES.map((names) => ({
    names,
    phase: phases.find((phase) => names.some((name) => titleOf(phase).includes(name))),
  }));
  return new Names(groups, (scope) => {
    const title = titleOf(scope);
    const own = scope.block?.markers.length ? [title, ...title.split(/ (?:&|and) |と|・/)] : [title];
    const common = own.filter((name) => !stock.some(({ names, phase }) => phase && names.includes(name)));
    return [...common, ...stock.flatMap(({ names, phase }) => (phase === scope ? names : []))];
  });
}

/** A task can be named by its whole title, if that is too long to appear by chance. */
export const taskNames = (scopes: Scopes): Names =>
  new Names(
    scopes.all.filter((scope) => scopes.isTask(scope)),
    (scope) => [titleOf(scope)].filter((title) => title.includes(' ') || /[^ -~].{5}/.test(title)),
  );
