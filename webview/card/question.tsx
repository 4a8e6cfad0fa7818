import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { CardDetail } from '../../src/protocol/card';
import { Button, TextField } from '../controls';
import { act, typedAnswers } from '../state';

/** Shows an agent's question. An option only fills in the box, so that a stray click starts no run. */
export function QuestionForm({
  id,
  question,
}: {
  id: string;
  question: NonNullable<CardDetail['question']>;
}): VNode {
  // The key includes the question, so that a later question of the same card starts with an empty box.
  const key = `${id} ${question.text}`;
  const text = typedAnswers.value[key] ?? '';
  const type = (now: string): void => {
    typedAnswers.value = { ...typedAnswers.value, [key]: now };
  };
  const answer = (): void => void (text.trim() && act({ type: 'answer', id, text }));
  return (
    <div class="question" role="group" aria-label={t('Question')}>
      <p class="prose">{question.text}</p>
      {question.options.map((option) => (
        <button key={option} class="option" aria-pressed={text === option} onClick={() => type(option)}>
          {option}
        </button>
      ))}
      <TextField compact label={t('Your answer')} rows={2} value={text} onInput={type} onSubmit={answer} />
      <div class="buttons">
        <Button look="primary" label={t('Answer')} disabled={!text.trim()} onClick={answer} />
      </div>
    </div>
  );
}
