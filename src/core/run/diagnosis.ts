export type Diagnosis =
  | { kind: 'never_looked' }
  | { kind: 'no_means'; missing: string; command?: string }
  | { kind: 'cause_unknown' };

export function diagnose(session: {
  answer: string;
  looked: boolean | undefined;
  denied: string[];
}): Diagnosis | undefined {
  const { answer, looked, denied } = session;
  if (!/\b(?:can['’]?t|cannot|could ?n[o']t|unable to)\b|できません/i.test(answer.slice(0, 300)))
    return undefined;
  const missing = /there is no [^.]+|\S+ is not installed/i.exec(answer)?.[0] ?? denied[0];
  if (missing) return { kind: 'no_means', missing, command: denied[0] };
  if (looked) return undefined;
  return { kind: looked === false ? 'never_looked' : 'cause_unknown' };
}
