import { join } from 'node:path';
import { PROJECT_ROOT, runVisibly } from '../programs';
import type { Sample } from './sample';

const STEPS = [['split', 'PLAN.md'], ['run', '--auto', '--agent', 'demo'], ['list'], ['apply']];

export function showInTerminal({ folder }: Sample): void {
  for (const args of STEPS) {
    console.log(`\n$ junro ${args.join(' ')}`);
    runVisibly(process.execPath, [join(PROJECT_ROOT, 'dist', 'cli.js'), ...args], folder);
  }
  console.log('\n$ git log --oneline');
  runVisibly('git', ['--no-pager', 'log', '--oneline'], folder);
  console.log(`\nThe finished sample is in ${folder}`);
}
