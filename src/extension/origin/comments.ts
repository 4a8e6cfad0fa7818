import { t } from '@vscode/l10n';
import { type Comment, CommentMode, MarkdownString } from 'vscode';
import type { Project } from '../../app/project';
import { questionOf } from '../../app/research/questions';
import { reportOf } from '../../app/research/report';
import { markFaults } from '../../app/wording/report';
import { wordEnding, wordOutcome } from '../../app/wording/run';
import type { Card } from '../../core/board/card';
import type { Run } from '../../core/run/run';
import type { LiveProject } from '../live-project';
import { bestAction } from '../notices/actions';
import { markdownText, oneLine } from '../text';
import { lineUri } from './file-uri';
import { reportMarkdown } from './report-markdown';

/** A longer answer would bury the code that it is about. */
const LONGEST_SHOWN = 6000;

/** The comments for one card: its question, and its answer or the reason why there is none. */
export async function commentsOf(live: LiveProject, card: Card): Promise<Comment[]> {
  const run = card.runs.at(-1);
  const question = comment(t('You'), markdownText(questionOf(card)), card.runs[0]?.startedAt);
  if (!run) return [question];
  const body = run.outcome ? await answerOf(live.project, card, run) : `_${markdownText(t('Researching…'))}_`;
  const label =
    run.outcome && run.outcome !== 'reported' ? `${card.id} · ${wordOutcome(run.outcome)}` : card.id;
  const answer = { ...comment(oneLine(run.agent, 40), body, run.endedAt), label };
  return card.status === 'attention' ? [question, answer, nextStepOf(live, card)] : [question, answer];
}

/** A link to Retry, or to whatever else the card needs. It is a comment of its own, so an agent's text is never trusted. */
function nextStepOf(live: LiveProject, card: Card): Comment {
  const { title, command, ref } = bestAction(live, card);
  const query = escapeBrackets(encodeURIComponent(JSON.stringify([ref])));
  const body = new MarkdownString(`[${markdownText(title)}](command:${command}?${query})`);
  body.isTrusted = { enabledCommands: [command] };
  return { author: { name: 'Junro' }, body, mode: CommentMode.Preview };
}

async function answerOf(project: Project, card: Card, run: Run): Promise<string> {
  const report = await reportOf(project, card, run);
  const trouble = run.outcome !== 'reported' || !report ? markdownText(wordEnding(run)) : '';
  if (!report) return trouble;
  const { text, references } = markFaults(report);
  const links = await Promise.all(
    references.map(async ({ start, end, file, line, fault }) =>
      file && !fault ? { start, end, href: escapeBrackets(String(await lineUri(project, file, line))) } : [],
    ),
  );
  const shown = text.length > LONGEST_SHOWN ? text.slice(0, LONGEST_SHOWN).replace(/\n.*$/, '') : text;
  const more = shown !== text && `_${markdownText(t('The rest is in the report.'))}_`;
  return [trouble, reportMarkdown(shown, links.flat()), more].filter(Boolean).join('\n\n');
}

const escapeBrackets = (url: string): string => url.replaceAll('(', '%28').replaceAll(')', '%29');

const comment = (name: string, markdown: string, at?: number): Comment => ({
  author: { name },
  body: new MarkdownString(markdown),
  mode: CommentMode.Preview,
  timestamp: at === undefined ? undefined : new Date(at),
});
