import * as z from 'zod';
import { readBlock, type Reading } from './block';

const text = z.string().default('');
const texts = z.array(z.string()).default([]);
const cards = z.array(z.object({ title: z.string(), body: text })).default([]);

/** How an author ends a session. It is one flat object, because a CLI's structured output takes no union. */
export const Result = z
  .object({
    outcome: z.enum(['done', 'partial', 'question', 'needs', 'premise_broken', 'no_means', 'report_only']),
    summary: text,
    assumptions: texts,
    followUps: cards,
    commitMessage: text,
    whole: z.boolean().default(false),
    left: texts,
    question: text,
    options: texts,
    cards: texts,
    reason: text,
    title: text,
    body: text,
    first: cards,
    after: texts,
    archive: z.boolean().default(false),
    missing: text,
    command: text,
  })
  .refine(({ outcome, question }) => outcome !== 'question' || question.trim(), {
    path: ['question'],
    error: 'Say what you ask.',
  });
export type Result = z.infer<typeof Result>;

export const readResult = (answer: string): Reading<Result> => readBlock(answer, Result);

/** An answer as the person reads it. One that came as data alone is put in the agent's own sentences. */
export function reportOf({ prose, data }: Reading<Result>): string {
  if (prose.trim() || !data) return prose;
  const { summary, reason, missing, question, options, left } = data;
  const list = [...options, ...left].map((item) => `- ${item}`).join('\n');
  return [summary, reason, missing, question, list].filter((part) => part.trim()).join('\n\n');
}

// The forms are given with no fence, so that an agent which echoes its brief has not thereby answered.

const PREMISE_BROKEN =
  '- {"outcome": "premise_broken", "reason": "what is false", "first": [{"title": "a card that must come first", "body": "…"}], "title": "a better title", "body": "a better goal", "archive": false} when the card assumes something false. All but outcome and reason is optional.';
const NO_MEANS =
  '- {"outcome": "no_means", "missing": "the program, credential, network or permission", "command": "what you would have run"}';

export const HOW_TO_GIVE_JSON =
  'If you have a structured output tool or format, give the object there, and leave empty the fields that you have no use for. Otherwise end your answer with it, in a code block tagged "junro".';

export const RESULT_INSTRUCTIONS = `Your last word is one JSON object, written in the language of the card. ${HOW_TO_GIVE_JSON}

- {"outcome": "done", "summary": "…", "assumptions": ["…"], "followUps": [{"title": "…", "body": "…"}]} only when the goal is reached and every condition holds. The summary becomes the commit's message and is all that later cards are told: say in one to three sentences what now exists, with the names that they will need. The assumptions are the choices that you made and the person might have made otherwise. The follow-ups are real problems that you noticed outside this card and left alone, such as a bug nearby. Both lists are often empty.
- {"outcome": "partial", "summary": "what is finished", "left": ["…"]} when you have to stop before that. A fresh session goes on from your files.
- {"outcome": "question", "question": "…", "options": ["…", "…"]} only when neither the card nor the repository settles something, and a wrong guess would waste the card. The person may not answer for hours, and has only these words to go by. Your files are kept.
- {"outcome": "needs", "cards": ["id"], "reason": "what you need from them"} when this card cannot be finished without code that another unfinished card is to write. Do not write that code yourself. Your files are kept, and a fresh session goes on from them once those cards have landed.
${PREMISE_BROKEN}
${NO_MEANS}
- {"outcome": "report_only", "summary": "what you looked at, and what is missing"} when there is too little to go on even for a question.`;

/** A report is prose, so research gives a block only when it has none to give. */
export const RESEARCH_INSTRUCTIONS = `Only if you could not do the card, end your answer with a code block tagged "junro" that holds one of these JSON objects:
${PREMISE_BROKEN}
${NO_MEANS}
- {"outcome": "report_only"} when information is short.`;
