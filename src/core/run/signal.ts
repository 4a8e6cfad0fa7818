import * as z from 'zod';
import { Proposal } from './run';

/** How an agent says that it did not do the card, in a form that needs no tool and so suits every agent. */
export const SIGNAL_INSTRUCTIONS = `Only if you could not do the card, end your answer with a code block tagged "junro" that holds one of these JSON objects:
- {"outcome": "premise_broken", "reason": "what is false", "first": [{"title": "a card that must come first", "body": "…"}], "title": "a better title", "body": "a better goal", "archive": false} when the card assumes something false. All but outcome and reason is optional.
- {"outcome": "no_means", "missing": "the program, credential, network or permission", "command": "what you would have run"}
- {"outcome": "report_only"} when information is short.`;

const Signal = z.discriminatedUnion('outcome', [
  z.object({ ...Proposal.shape, outcome: z.literal('premise_broken'), reason: z.string().default('') }),
  z.object({
    outcome: z.literal('no_means'),
    missing: z.string().default(''),
    command: z.string().optional(),
  }),
  z.object({ outcome: z.literal('report_only') }),
]);
export type Signal = z.infer<typeof Signal>;

/** Parts an answer into its prose and its signal. A block that cannot be read stays in the prose. */
export function readSignal(answer: string): { report: string; signal?: Signal } {
  const start = answer.lastIndexOf('```junro');
  const end = answer.lastIndexOf('```');
  if (start < 0 || end === start) return { report: answer };
  try {
    const signal = Signal.parse(JSON.parse(answer.slice(start + '```junro'.length, end)));
    return { report: (answer.slice(0, start) + answer.slice(end + 3)).trim(), signal };
  } catch {
    return { report: answer };
  }
}
