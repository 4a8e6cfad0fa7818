/** A task in no tool's format. Tasks are numbered from 1. */
export interface Task {
  number: number;
  title: string;
  body: string;
  doneWhen: string[];
  after: number[];
  done: boolean;
}

/** The prerequisites of task `number`, as distances back from it. */
const SHAPES = {
  /** Plans of ten steps: two that open it, two branches, and a last step that joins them. */
  plans: (number: number) => [[], [], [1, 2], [1], [2], [2], [2], [1, 2], [2], [1, 2, 4]][(number - 1) % 10],
  chain: () => [1],
  dense: () => Array.from({ length: 20 }, (_, index) => index + 1),
};
export type Shape = keyof typeof SHAPES;

const AREAS = ['invoice', 'session', 'search', 'upload', 'profile', 'webhook', 'report'];

const inEnglish = (area: string, number: number): Pick<Task, 'title' | 'body' | 'doneWhen'> => ({
  title: `Add paging to the ${area} list, part ${number}`,
  body: `The ${area} list loads every row at once, which is slow for large accounts. Add a cursor to the query in src/${area}/list${number}.ts and return it with each page.\n\n- Keep the present order of rows.\n- A page holds 50 rows unless the caller asks for fewer.`,
  doneWhen: [`The ${area} list returns a cursor for the next page`, 'Existing tests keep passing'],
});

const inJapanese = (area: string, number: number): Pick<Task, 'title' | 'body' | 'doneWhen'> => ({
  title: `${area} 一覧にページングを追加する（その${number}）`,
  body: `${area} 一覧は全件を一度に読み込むため、大きなアカウントでは遅い。src/${area}/list${number}.ts のクエリにカーソルを追加し、各ページと一緒に返す。\n\n- 行の並び順は変えない。\n- 指定がなければ1ページは50行とする。`,
  doneWhen: [`${area} 一覧が次のページのカーソルを返す`, '既存のテストが通る'],
});

/** The first half is done. Every fourth task is in Japanese. */
export function tasksOf(count: number, shape: Shape = 'plans'): Task[] {
  return Array.from({ length: count }, (_, index) => {
    const number = index + 1;
    return {
      number,
      ...(number % 4 === 0 ? inJapanese : inEnglish)(AREAS[index % AREAS.length] ?? '', number),
      after: (SHAPES[shape](number) ?? []).map((back) => number - back).filter((other) => other > 0),
      done: number <= count / 2,
    };
  });
}

export const readyOf = (tasks: Task[]): Task[] =>
  tasks.filter(({ done, after }) => !done && after.every((number) => tasks[number - 1]?.done));
