import { probeAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { refuse } from '../../core/refusal';
import type { Config } from '../config/config';
import { wordPayer } from '../wording/payer';
import { wordRefusal } from '../wording/refusal';
import type { Verdict } from './finding';

/** What is wrong with an agent is a problem only if a card would need that agent. */
export async function checkAgent(
  root: string,
  agents: Config['agents'],
  name: string,
  needed: boolean,
): Promise<Verdict> {
  const { refusal, version, program, payer } = await probeAgent(resolveAgent(name, agents), root);
  if (refusal) return needed ? refuse(refusal) : { note: wordRefusal(refusal) };
  const text = [version, program, payer && wordPayer(name, payer)].filter(Boolean).join(' · ');
  return payer?.account.kind === 'personal-google' ? { note: text } : text;
}
