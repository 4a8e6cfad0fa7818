import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { refuse } from '../../core/refusal';
import { exists } from '../../store/read';
import { readSource } from './source';
import {
  ARCHIVED,
  parseOrRefuse,
  DONE,
  OPEN,
  paragraphs,
  PAUSED,
  type Progress,
  progressOf,
  type Task,
  urgencyOf,
} from './task';

const List = z
  .union([z.array(z.string()), z.string().transform((text) => text.split(',').filter((each) => each.trim()))])
  .default([]);
const FrontMatter = z.object({
  id: z.string().min(1),
  title: z.string().default(''),
  status: z.string().default(''),
  priority: z.string().default(''),
  ordinal: z.string().normalize('NFKC').transform(parseFloat).pipe(z.number()).catch(Number.MAX_VALUE),
  parent_task_id: z.string().optional(),
  labels: List,
  dependencies: List,
});
const Config = z.object({
  statuses: List,
  default_status: z.string().optional(),
  backlog_directory: z.string().optional(),
});
type Config = z.infer<typeof Config>;

/** Live tasks come first, since an archived task's id may have been given out again. */
const FOLDERS: [string, Progress | undefined][] = [
  ['tasks', undefined],
  ['drafts', PAUSED],
  ['completed', DONE],
  ['archive/tasks', ARCHIVED],
];
const OPEN_FILES = 32;
const ROOT_CONFIG = 'backlog.config.yml';
const USUAL_FOLDERS = ['backlog', '.backlog'];

/** Finds the Backlog.md folder from the project's folder, from its root configuration, or from the folder itself. */
export async function locateBacklog(path: string): Promise<string | undefined> {
  const root = isRootConfig(path) ? dirname(path) : path;
  const { backlog_directory: named } = await readConfig(join(root, ROOT_CONFIG));
  for (const folder of (named ? [named] : [...USUAL_FOLDERS, '.']).map((name) => resolve(root, name))) {
    if (named || (await exists(join(folder, 'tasks')))) return folder;
  }
  return basename(path) === 'tasks' ? dirname(path) : undefined;
}

export const isRootConfig = (file: string): boolean => basename(file) === ROOT_CONFIG;

const readConfig = async (file: string): Promise<Config> =>
  parseOrRefuse(Config, await parseYaml(await readSource(file), file), file);

/** The nearest root configuration counts if it is about this folder. Otherwise the folder has its own. */
async function configOf(folder: string): Promise<Config> {
  let root = dirname(folder);
  while (root !== dirname(root) && !(await exists(join(root, ROOT_CONFIG)))) root = dirname(root);
  if (await exists(join(root, ROOT_CONFIG))) {
    const config = await readConfig(join(root, ROOT_CONFIG));
    const names = config.backlog_directory ? [config.backlog_directory] : USUAL_FOLDERS;
    if (names.some((name) => resolve(root, name) === folder)) return config;
  }
  return readConfig(join(folder, 'config.yml'));
}

/** Reads the tasks of a Backlog.md folder in the order of its board. */
export async function readBacklog(folder: string): Promise<Task[]> {
  const config = await configOf(folder);
  let tasks: Task[] = [];
  for (const [name, progress] of FOLDERS) {
    const found = await readFolder(join(folder, name), config);
    tasks = tasks.concat(found.map((task) => ({ ...task, ...progress })));
  }
  return withFullIds(tasks);
}

interface Ranked {
  task: Task;
  ordinal: number;
  urgency: number;
}

async function readFolder(folder: string, config: Config): Promise<Task[]> {
  const names = (await readdir(folder).catch(ifAbsent)).filter((name) => /^[^.].*\.md$/i.test(name));
  names.sort(new Intl.Collator('en', { numeric: true }).compare);
  const found: Ranked[] = [];
  for (let start = 0; start < names.length; start += OPEN_FILES) {
    const batch = names.slice(start, start + OPEN_FILES).map((name) => readTask(folder, name, config));
    found.push(...(await Promise.all(batch)).filter((ranked) => ranked !== undefined));
  }
  return found.sort((a, b) => a.ordinal - b.ordinal || a.urgency - b.urgency).map(({ task }) => task);
}

function ifAbsent(error: NodeJS.ErrnoException): string[] {
  return error.code === 'ENOENT'
    ? []
    : refuse({ kind: 'unreadable-file', file: error.path ?? '', detail: error.message });
}

async function readTask(folder: string, name: string, config: Config): Promise<Ranked | undefined> {
  const file = join(folder, name);
  const text = (await readSource(file)).replace(/\r\n?/g, '\n').trimStart();
  const [head, front] = /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/.exec(text) ?? [];
  if (!head || !front) {
    if (!/^\w+-\d/.test(name)) return undefined;
    refuse({
      kind: 'invalid-import',
      file,
      detail: t('It does not begin with fields between two lines of "---".'),
    });
  }
  // Backlog.md accepts `assignee: @name`, which is not YAML.
  const yaml = front.replace(/^(?:assignee|reporter):.*(?:\n[ \t]*- .*)*/gm, '');
  const fields = parseOrRefuse(FrontMatter, await parseYaml(yaml, file), file);
  const { body, doneWhen } = readSections(text.slice(head.length));
  const task: Task = {
    id: cleanId(fields.id),
    title: fields.title,
    body: paragraphs(body, fields.labels.length > 0 ? t('Labels: {0}', fields.labels.join(', ')) : ''),
    sourceText: paragraphs(body, ...fields.labels),
    doneWhen,
    after: fields.dependencies.map(cleanId),
    parent: fields.parent_task_id && cleanId(fields.parent_task_id),
    ...(progressOf(fields.status) ?? progressOfColumn(fields.status, config)),
  };
  return {
    task,
    ordinal: fields.ordinal,
    urgency: urgencyOf(fields.priority),
  };
}

/** Every value is read as text, so that the id `1.10` and the title `404` stay what they are. */
async function parseYaml(text: string, file: string): Promise<unknown> {
  const document = (await import('yaml')).parseDocument(text, { schema: 'failsafe' });
  const [error] = document.errors;
  if (error) refuse({ kind: 'invalid-import', file, detail: error.message.replace(/:\n[^]*/, '') });
  return document.toJS() || {};
}

/** A custom status is judged by its column, with new tasks on the left and finished ones on the right. */
function progressOfColumn(status: string, { statuses, default_status }: Config): Progress {
  const is = (column: string | undefined): boolean => column?.toLowerCase() === status.toLowerCase();
  if (is(default_status) || is(statuses[0])) return OPEN;
  return is(statuses.at(-1)) && !statuses.some((each) => progressOf(each) === DONE) ? DONE : PAUSED;
}

function readSections(markdown: string): Pick<Task, 'body' | 'doneWhen'> {
  const doneWhen: string[] = [];
  const sections = markdown.replace(/^<!-- [A-Z_:]+:(?:BEGIN|END) -->[ \t]*\n?/gm, '').split(/^(?=## )/m);
  const kept = sections.map((section) => {
    const criteria = /^## (?:Acceptance Criteria|Definition of Done).*/i.exec(section)?.[0];
    if (!criteria) return /^## .*\s*$/.test(section) ? '' : section.replace(/^## Description[ \t]*$/im, '');
    return section
      .slice(criteria.length)
      .replace(/^[ \t]*[-*+] (?:\[[ xX]\] )?(?:#\d+ )?(.+)\n?/gm, (_, condition: string) => {
        doneWhen.push(condition);
        return '';
      });
  });
  return { body: paragraphs(...kept), doneWhen };
}

/** `TASK-007` and `task-7` are one id. */
const cleanId = (id: string): string =>
  id
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/(?<!\d)0+(?=\d)/g, '');

/** A bare `7` takes the prefix of the task that names it. */
function withFullIds(tasks: Task[]): Task[] {
  return tasks.map((task) => {
    const full = (id: string): string => (/^\d/.test(id) ? task.id.replace(/\d.*/, '') + id : id);
    return { ...task, after: task.after.map(full), parent: task.parent && full(task.parent) };
  });
}
