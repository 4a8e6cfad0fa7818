import { sharedTerms, similarity, termsOf } from '../vocabulary/similarity';

/** A step's words, as they are compared. */
export interface Described {
  name: string;
  title: Set<string>;
  body: Set<string>;
}

/** Any task may use these verbs, so they are ignored when titles are compared. */
const COMMON_VERBS = termsOf(
  'add create implement build write make set setup define 追加 作成 実装 構築 作 書',
);
/** Testing a thing shares its words with building it, but is another task. */
const ABOUT_OTHER_WORK =
  /^(?:write|add)?(?:unit)?tests?|^document|テスト(?:を書く|[をの]?(?:作成|追加)(?:する)?)?$/;
export const SAME_TASK = 0.6;
/** A step is compared with no more than this many others, so that the cost grows in step with the plan. */
const MOST_COMPARED = 24;

export function describe(title: string, body = ''): Described {
  const start = title.slice(0, 500);
  return {
    name: start.normalize('NFKC').toLowerCase().replace(/\s+/g, ''),
    title: new Set([...termsOf(start)].filter((term) => !COMMON_VERBS.has(term))),
    body: termsOf(body.slice(0, 1000)),
  };
}

/** Adding or removing words is rewording, but replacing one ("login page", "signup page") may make another task. */
export const isRewording = (a: Described, b: Described): boolean =>
  sharedTerms(a.title, b.title) === Math.max(1, Math.min(a.title.size, b.title.size));

export const haveDetails = (a: Described, b: Described): boolean => Math.min(a.body.size, b.body.size) >= 4;

export function likeness(now: Described, then: Described): number {
  if (now.name === then.name) return 2 + similarity(now.body, then.body);
  if (ABOUT_OTHER_WORK.test(now.name) !== ABOUT_OTHER_WORK.test(then.name)) return 0;
  const title = similarity(now.title, then.title);
  const byTitle = isRewording(now, then) ? title + 0.1 : title - 0.1;
  if (!haveDetails(now, then)) return byTitle;
  const body = similarity(now.body, then.body);
  return Math.max(byTitle, (title + body) / 2 + 0.1, body - 0.3);
}

/** Pairs steps by their words alone, best pair first. Each is compared with those that share its rarest words. */
export function pairUp<Then, Now>(
  earlier: ReadonlyMap<Then, Described>,
  later: ReadonlyMap<Now, Described>,
  fits: (then: Then, now: Now) => boolean = () => true,
): Map<Then, Now> {
  const termsIn = ({ name, title, body }: Described): string[] => [...new Set([name, ...title, ...body])];
  const index = new Map<string, [Now, Described][]>();
  for (const entry of earlier.size > 0 ? later : [])
    for (const term of termsIn(entry[1])) append(index, term, entry);

  const candidates = [...earlier].flatMap(([then, words], place) => {
    const near = new Set<[Now, Described]>();
    const lists = termsIn(words).map((term) => index.get(term) ?? []);
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      const room = MOST_COMPARED - near.size;
      // Of many steps with the same word, those at about the same place in the plan are the likeliest.
      const from = Math.max(0, Math.min(list.length - room, (list.length * place) / earlier.size - room / 2));
      for (const entry of list.slice(from, from + room)) near.add(entry);
    }
    return [...near]
      .map(([now, other]) => ({ then, now, score: fits(then, now) ? likeness(other, words) : 0 }))
      .filter(({ score }) => score >= SAME_TASK);
  });
  const pairs = new Map<Then, Now>();
  const taken = new Set<Now>();
  for (const { then, now } of candidates.sort((a, b) => b.score - a.score)) {
    if (pairs.has(then) || taken.has(now)) continue;
    pairs.set(then, now);
    taken.add(now);
  }
  return pairs;
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
