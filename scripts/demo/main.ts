import { parseArgs } from 'node:util';
import { hasDisplay } from '../editor/display';
import { runVisibly } from '../programs';
import { showInEditor } from './in-editor';
import { showInTerminal } from './in-terminal';
import { createSample } from './sample';

async function main(): Promise<void> {
  const { terminal } = parseArgs({ options: { terminal: { type: 'boolean' } } }).values;
  // With neither a screen nor a terminal, nobody is there to use an editor or to stop it.
  const wantsEditor = !terminal && (process.stdout.isTTY || hasDisplay());

  runVisibly('npm', ['run', '--silent', wantsEditor ? 'package' : 'build']);
  const sample = await createSample();
  if (wantsEditor && (await showInEditor(sample))) return;
  console.log(
    'Running the demo in this terminal. Its agent is scripted: it needs no key and calls no model.',
  );
  showInTerminal(sample);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
