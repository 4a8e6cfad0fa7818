import { t } from '@vscode/l10n';
import { window } from 'vscode';
import { wordAnswers, wordNeeds, wordReturn } from '../../app/wording/notices';
import { wordHalt } from '../../app/wording/run';
import type { Notice } from '../../core/attention/notices';
import { threadsOf } from '../../core/attention/threads';
import type { Card } from '../../core/board/card';
import { refTo } from '../card-ref';
import type { LiveProject } from '../live-project';
import { log } from '../log';
import { settings } from '../settings';
import { toastText } from '../text';
import { type Action, bestAction, openCard, openReport, perform } from './actions';

interface Toast {
  message: string;
  actions: Action[];
  warning?: boolean;
}

/** In a window with several projects, `namesProject` makes the notice say which one it is about. */
export function showNotice(live: LiveProject, notice: Notice, namesProject: boolean): void {
  const { message, actions, warning } = toastFor(live, notice);
  const text = toastText(namesProject ? `${live.project.name}: ${message}` : message);
  log.info(text);
  const wanted = settings(live.project.root).get('notices');
  const hasAnswers =
    notice.kind === 'answers' || (notice.kind === 'digest' && notice.digest.reported.length > 0);
  if (wanted === 'none' || (wanted === 'research' && !hasAnswers)) return;
  const shown = warning
    ? window.showWarningMessage(text, ...actions)
    : window.showInformationMessage(text, ...actions);
  void shown.then(perform);
}

const goToOrigin = (live: LiveProject, card: Card): Action => ({
  title: t('Go to Origin'),
  command: 'junro.goToOrigin',
  ref: refTo(live, card),
});

const hasThread = ({ board }: LiveProject, { id }: Card): boolean =>
  threadsOf(board).some(({ cards }) => cards.some((card) => card.id === id));

function toastFor(live: LiveProject, notice: Notice): Toast {
  const { root } = live.project;
  const showDigest: Action = { title: t('Show Digest'), command: 'junro.showDigest', ref: { root } };
  switch (notice.kind) {
    case 'answers': {
      const [first, second] = notice.answers;
      const actions =
        first && !second
          ? [openReport(live, first.card), goToOrigin(live, first.card)]
          : [{ title: t('Open Report…'), command: 'junro.openReport', ref: { root } }];
      return { message: wordAnswers(live.board, notice.answers), actions };
    }
    case 'needs-you': {
      const [first, second] = notice.cards;
      const actions =
        first && !second
          ? [
              bestAction(live, first),
              hasThread(live, first) ? goToOrigin(live, first) : openCard(live, first),
            ]
          : [{ title: t('Show Cards'), command: 'junro.showDigest', ref: { root } }];
      return { message: wordNeeds(live.board, notice.cards), actions, warning: true };
    }
    case 'halt': {
      const { halt } = notice;
      const action =
        halt.cause?.kind === 'auth'
          ? { title: t('Check Setup'), command: 'junro.checkSetup', ref: { root } }
          : showDigest;
      return { message: wordHalt(halt), actions: [action], warning: halt.reason === 'trouble' };
    }
    case 'digest':
      return {
        message: wordReturn(notice.digest),
        actions: [showDigest],
        warning: notice.digest.halt?.reason === 'trouble',
      };
  }
}
