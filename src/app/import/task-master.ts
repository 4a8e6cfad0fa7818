import { t } from '@vscode/l10n';
import * as z from 'zod';
import { parseOrRefuse, paragraphs, PAUSED, progressOf, type Task, urgencyOf } from './task';

/** Task Master writes ids as numbers or as strings, even within one file. */
const Id = z.union([z.number(), z.string()]).transform((id) => String(id).normalize('NFKC').trim());
const Text = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
const Item = z.object({
  id: Id,
  title: Text,
  description: Text,
  details: Text,
  testStrategy: Text,
  acceptanceCriteria: z.union([Text, z.array(z.string())]).catch(''),
  status: Text,
  priority: Text,
  dependencies: z.array(Id).nullish(),
});
type Item = z.infer<typeof Item>;
const Tags = z.record(
  z.string(),
  z.object({ tasks: z.array(Item.extend({ subtasks: z.array(Item).nullish() })) }),
);

const MAIN_TAG = 'master';

/** Reads the tasks of every tag by priority. Returns undefined if the data is not a Task Master file. */
export function readTaskMaster(data: object, file: string): Task[] | undefined {
  // Older files have no tags and hold a single list.
  const entries = hasTasks(data)
    ? [[MAIN_TAG, data]]
    : Object.entries(data).filter(([, tag]) => hasTasks(tag));
  if (entries.length === 0) return undefined;
  return Object.entries(parseOrRefuse(Tags, Object.fromEntries(entries), file)).flatMap(
    ([tag, { tasks }]) => {
      const inTag = (id: string): string => (tag === MAIN_TAG ? id : `${tag}/${id}`);
      const note = tag === MAIN_TAG ? '' : t('Tag: {0}', tag);
      return tasks
        .toSorted((a, b) => urgencyOf(a.priority) - urgencyOf(b.priority))
        .flatMap((task) => [
          ...withFullIds(task.subtasks ?? [], task.id).map((each) => ({
            ...toTask(each, inTag, note),
            parent: inTag(task.id),
          })),
          toTask(task, inTag, note),
        ]);
    },
  );
}

const hasTasks = (value: unknown): boolean => Array.isArray((value as { tasks?: unknown } | null)?.tasks);

/** Subtask 2 of task 1 is `1.2`. Among subtasks, a bare number means a sibling if there is one, and else a task. */
function withFullIds(subtasks: Item[], parent: string): Item[] {
  const siblings = new Set(subtasks.map(({ id }) => id));
  const address = (id: string): string => (id.includes('.') ? id : `${parent}.${id}`);
  return subtasks.map((subtask) => ({
    ...subtask,
    id: address(subtask.id),
    dependencies: subtask.dependencies?.map((id) =>
      siblings.has(id) && id !== subtask.id ? address(id) : id,
    ),
  }));
}

function toTask(item: Item, inTag: (id: string) => string, note: string): Task {
  return {
    id: inTag(item.id),
    title: item.title,
    body: paragraphs(item.description, item.details, note),
    sourceText: paragraphs(item.description, item.details),
    doneWhen: [item.acceptanceCriteria, item.testStrategy].flat(),
    after: (item.dependencies ?? []).map(inTag),
    ...(progressOf(item.status) ?? PAUSED),
  };
}
