import { t } from '@vscode/l10n';
import { version } from '../../../package.json';
import { resolveAgent } from '../../agents/registry';
import { type CommandContext, contextFor } from '../checking/commands';
import { engineNamed } from '../config/config';
import { Connection } from '../engines/connection';
import { agentEntries, EngineFailure, refusalFor } from '../engines/engine';
import { silenceMs } from '../engines/wire';
import type { Project } from '../project';
import { requireEngine } from '../runs/preflight';
import { wordEngineTrouble } from '../wording/engine';
import { sameLanguage } from '../wording/language';
import { wordError, wordRefusal } from '../wording/refusal';
import { inert, inertLine } from '../wording/terminal';
import type { Finding } from './finding';

/** Starts the engine's command once, and has the far side look for git and for the `needed` agents. */
export async function checkEngine(
  project: Project,
  name: string,
  needed: string[],
  stop?: AbortSignal,
): Promise<Finding[]> {
  const topic = t('Engine {0}', name);
  const patience = AbortSignal.timeout(silenceMs());
  // Only what the command prints can tell a queue from a host that is down.
  const printed: string[] = [];
  try {
    const context = await contextFor(project, {
      signal: AbortSignal.any([patience, stop ?? patience]),
      log: (entry) => entry.type === 'output' && printed.push(inert(entry.text)),
    });
    await requireEngine(project, context.config, name);
    for (const agent of needed) resolveAgent(agent, context.config.agents);
    const there = await probe(context, name, needed);
    return [
      { topic, state: 'ok', text: t('It answers, with Junro {0}.', version) },
      ...there.map(({ topic, state, text }) => ({
        topic: t('{0} on the engine {1}', inertLine(topic), name),
        state,
        text: inertLine(text),
      })),
    ];
  } catch (error) {
    const text = patience.aborted ? wordNoAnswer(printed) : wordFailure(name, error);
    return [{ topic, state: 'problem', text }];
  }
}

async function probe(context: CommandContext, engine: string, needed: string[]): Promise<Finding[]> {
  const { config } = context;
  let findings: Finding[] | undefined;
  const connection: Connection = new Connection(context, engineNamed(config, engine), {
    hear(message) {
      if (message.type !== 'probed') return;
      findings = message.findings;
      connection.close();
    },
    settled: () => Promise.resolve(),
  });
  connection.sender.send({
    type: 'probe',
    junro: version,
    language: sameLanguage().JUNRO_LANG,
    names: needed,
    agents: agentEntries(config, needed),
  });
  await connection.ended;
  if (!findings) throw connection.signal.reason;
  return findings;
}

function wordFailure(name: string, error: unknown): string {
  if (!(error instanceof EngineFailure)) return wordError(error);
  const refusal = refusalFor(name, error);
  return refusal.kind === 'engine-lost' ? wordEngineTrouble(refusal.detail) : wordRefusal(refusal);
}

function wordNoAnswer(printed: string[]): string {
  const what = t(
    'It gave no result in {0} seconds. It may be out of reach, or waiting for a password. If it is in a queue, set JUNRO_SILENCE_SECONDS to wait longer.',
    silenceMs() / 1000,
  );
  return wordEngineTrouble([what, ...printed].join('\n'));
}
