import { t } from '@vscode/l10n';
import { openProject, type Project } from '../../app/project';
import { Inbox } from '../../app/projects/inbox';
import { rememberProject, whatsNext } from '../../app/projects/known-projects';
import { wordCounts, wordNoProjects, wordTop } from '../../app/wording/projects';
import { cardsOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { idList } from '../flags';
import { cardsReply, type Reply } from '../output';

const thoughtView = ({ id, title, body, moving }: Card): object => ({
  id,
  title,
  body,
  movingTo: moving?.root,
});

const thoughtLine = ({ id, title, moving }: Card): string =>
  `${id.padEnd(5)} ${title}${moving ? `  [${t('on its way to {0}', moving.root)}]` : ''}`;

export async function list({ programs }: Project): Promise<Reply> {
  const cards = await new Inbox(programs).cards();
  return {
    json: cards.map(thoughtView),
    text: () => (cards.length > 0 ? cards.map(thoughtLine) : [t('The Inbox is empty.')]),
  };
}

export async function add(
  { programs }: Project,
  words: string[],
  { body }: { body?: string },
): Promise<Reply> {
  const card = await new Inbox(programs).add(words.join(' '), body);
  return { json: thoughtView(card), text: () => [thoughtLine(card)] };
}

export async function remove({ programs }: Project, ids: string[]): Promise<Reply> {
  const cards = await new Inbox(programs).delete(ids.flatMap(idList));
  return { json: cards.map(thoughtView), text: () => cards.map(thoughtLine) };
}

export async function move(here: Project, id: string, { to }: { to?: string }): Promise<Reply> {
  const project = to === undefined ? here : await openProject(to, here.programs);
  const newId = await new Inbox(here.programs).move(id, project);
  return cardsReply(project, cardsOf(await project.store.read(), [newId]));
}

export async function next(here: Project): Promise<Reply> {
  await rememberProject(here);
  const outlooks = await whatsNext(here.programs);
  return {
    json: outlooks.map(({ project: { name, root }, top, ...counts }) => ({
      name,
      root,
      top: top ? { id: top.id, title: top.title } : null,
      ...counts,
    })),
    text: () =>
      outlooks.length === 0
        ? [wordNoProjects()]
        : outlooks.flatMap((outlook) => [
            `${outlook.project.name}  ${outlook.project.root}`,
            ...[wordCounts(outlook), wordTop(outlook)].filter(Boolean).map((line) => `  ${line}`),
          ]),
  };
}
