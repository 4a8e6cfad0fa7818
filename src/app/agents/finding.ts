import { refusalOf } from '../../core/refusal';
import { wordError } from '../wording/refusal';

export interface Finding {
  topic: string;
  /** A problem keeps cards from running; a note does not. The text of either says how to mend it. */
  state: 'ok' | 'note' | 'problem';
  text: string;
  /** What the editor can offer on a button. */
  remedy?: 'set-up-checks' | 'choose-agent';
}

/** A plain string says that all is well. */
export type Verdict = string | (Pick<Finding, 'remedy'> & { note: string });

export const findingOn = (topic: string, judge: () => Promise<Verdict>): Promise<Finding> =>
  judge().then(
    (verdict) =>
      typeof verdict === 'string'
        ? { topic, state: 'ok', text: verdict }
        : { topic, state: 'note', text: verdict.note, remedy: verdict.remedy },
    (error: unknown) => {
      const isAgent = ['agent-missing', 'agent-signed-out', 'agent-too-old', 'unknown-agent'].includes(
        refusalOf(error)?.kind ?? '',
      );
      return {
        topic,
        state: 'problem',
        text: wordError(error),
        remedy: isAgent ? 'choose-agent' : undefined,
      };
    },
  );
