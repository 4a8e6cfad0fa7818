import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { markRead } from '../../app/attention/unread';
import type { Project } from '../../app/project';
import { rememberProject } from '../../app/projects/known-projects';
import { readText } from '../../app/read-text';
import { aboutCard, aboutLines, type Subject } from '../../app/research/questions';
import { lastReport } from '../../app/research/report';
import { askResearch } from '../../app/research/research';
import { markFaults } from '../../app/wording/report';
import { cardOf } from '../../core/board/board';
import { PERSON } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import { cardsReply, type Reply, tell } from '../output';
import { caller } from '../verb';
import { type ChoiceOptions, choicesFrom, followToDigest } from './run';

export interface AskOptions extends ChoiceOptions {
  about?: string;
  detach?: boolean;
}

export async function ask(project: Project, words: string[], options: AskOptions): Promise<Reply> {
  const before = await project.store.read();
  const subject = await subjectOf(project, options.about);
  const live = await askResearch(project, { ...subject, text: words.join(' ') }, choicesFrom(options));
  await rememberProject(project);
  const { card } = live;
  if (options.detach) return cardsReply(project, [card]);
  const ending = await followToDigest(project, before, { runs: [live] });
  const { status } = cardOf(await project.store.read(), card.id);
  return status === 'done' ? report(project, card.id) : { ...ending, failed: true };
}

async function subjectOf(project: Project, about?: string): Promise<Subject> {
  if (!about) return { origin: { kind: 'person' } };
  const [, path, first, last = first] =
    /^(.+)[:：](\p{Nd}+)(?:[-–－~〜](\p{Nd}+))?$/u.exec(about.trim()) ?? [];
  if (!path) {
    if (/[./\\]/.test(about)) refuse({ kind: 'no-such-lines', place: about });
    return aboutCard(cardOf(await project.store.read(), about));
  }
  const lineOf = (typed = ''): number => Number(typed.normalize('NFKC'));
  for (const file of [resolve(path), resolve(project.root, path)]) {
    const content = await readText(file);
    if (content !== undefined) return aboutLines(project, file, content, [lineOf(first), lineOf(last)]);
  }
  return refuse({ kind: 'no-such-lines', place: about });
}

export async function report(project: Project, id: string): Promise<Reply> {
  const card = cardOf(await project.store.read(), id);
  const found = await lastReport(project, card);
  // An agent that reads a report has not read it for the person.
  if (caller() === PERSON) await markRead(project, card.id);
  const references = found.references.map(({ path, line, file, fault }) => ({ path, line, file, fault }));
  const faulty = references.filter(({ fault }) => fault).length;
  if (faulty > 0) tell(t('References that lead nowhere: {0} of {1}.', faulty, references.length));
  return {
    json: { id: card.id, run: found.run.id, report: found.text, references },
    text: () => [markFaults(found).text],
  };
}
