import { t } from '@vscode/l10n';
import { wordError } from '../../app/wording/refusal';
import type { LimitChoices } from '../../core/run/limits';
import type { ToPanel } from '../../protocol/messages';
import type { PlannerState } from '../../protocol/preview';
import type { PlanWorker } from './plan-worker';
import type { PreviewHistory } from './preview-history';

/** What the planner needs of the editor. */
export interface PlannerSettings {
  choices(): LimitChoices;
  /** Whether a new plan goes to the planner. It is `ask` until the person has agreed to pay for that. */
  byDefault(): 'yes' | 'ask' | 'no';
  setByDefault(on: boolean): Promise<void>;
}

/** The agent that improves a preview. Its result is only ever an offer: the plan editor decides whether to show it. */
export class PreviewPlanner {
  private state?: PlannerState;
  private call?: AbortController;
  /** The version of the history that the result may replace without a question. */
  private over?: number;

  constructor(
    private readonly worker: PlanWorker,
    private readonly history: PreviewHistory,
    private readonly settings: PlannerSettings,
    private readonly send: (message: ToPanel) => void,
  ) {}

  get mayReplace(): boolean {
    return this.over === this.history.version;
  }

  /** For a new text, which the person has not asked to have refined. */
  async consider(): Promise<void> {
    const { file, source = '', edited } = this.history.current;
    const wish = this.settings.byDefault();
    if (!file || wish === 'no' || this.history.wasAsked(source)) return this.enter(undefined);
    if (wish === 'ask') return this.enter({ state: 'asking', agent: this.settings.choices().agent });
    await this.start(file, source, !edited);
  }

  /** Resolves once the call has begun. `from` is a stored draft, or a text that has none. */
  async start(
    from: string | { text: string; replaces?: string },
    source: string,
    mayReplace = true,
  ): Promise<void> {
    await this.dismiss();
    await this.history.noteAsked(source);
    const { signal } = (this.call = new AbortController());
    const choices = this.settings.choices();
    const { agent } = choices;
    const onActivity = (activity: string): void => {
      if (!signal.aborted) this.enter({ state: 'working', agent, activity });
    };
    this.over = mayReplace ? this.history.version : undefined;
    onActivity(t('working'));
    this.worker
      .follow({ signal, onActivity }, 'refine', from, choices)
      .then(async ({ file, cards }) => {
        // A result that was paid for is kept, even if it came just too late.
        await this.history.notePlanned({ file, source, agent, cards, offered: !signal.aborted });
        if (signal.aborted) return;
        this.state = undefined;
        this.send({ type: 'planned' });
      })
      .catch((error) => signal.aborted || this.enter({ state: 'failed', agent, reason: wordError(error) }));
  }

  async dismiss(): Promise<void> {
    const { planned } = this.history;
    this.stop();
    if (planned?.offered) await this.history.notePlanned({ ...planned, offered: false });
    this.enter(undefined);
  }

  /** A question about a preview goes when the preview does. A call goes on. */
  previewSaved(): void {
    if (this.state?.state !== 'working') this.enter(undefined);
  }

  tell(): void {
    const { planned } = this.history;
    const offer = planned?.offered
      ? ({ state: 'offered', agent: planned.agent, cards: planned.cards } as const)
      : undefined;
    this.send({ type: 'planner', planner: this.state ?? offer });
  }

  stop(): void {
    this.call?.abort();
  }

  private enter(state: PlannerState | undefined): void {
    this.state = state;
    this.tell();
  }
}
