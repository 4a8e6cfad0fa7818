import type { Suggestion, Workflow } from './workflow';

export function suggestWorkflow(title: string, body: string, workflows: readonly Workflow[]): Suggestion {
  const text = (title.trim() || body).slice(0, 400).normalize('NFKC');
  const question = /^(?:why|where|what|how|investigate|research)\b|\?$|調査$/i.exec(text);
  if (question) return { workflow: 'research', reason: { rule: 'question', evidence: question[0] } };
  for (const { name, suggestWhen } of workflows) {
    const phrase = suggestWhen.find((each) => text.includes(each));
    if (phrase) return { workflow: name, reason: { rule: 'phrase', evidence: phrase } };
  }
  return { workflow: 'build', reason: { rule: 'default', evidence: text.slice(0, 40) } };
}
