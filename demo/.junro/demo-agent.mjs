// A scripted stand-in for a coding agent, so that Junro can be tried without a key. It calls no model.
// Like any custom agent, it reads its brief on stdin and answers on stdout, summary first.
import { readFile, writeFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { research } from './demo-research.mjs';
import { scripts } from './demo-scripts.mjs';

const SAMPLE = 'junro-sample-pocket-notes';
const NOTICE = 'This is the scripted demo agent. No model was called.';
/** How long a card takes, so that there is something to watch. */
const SECONDS = Number(process.env.DEMO_AGENT_SECONDS ?? 4);

async function isInSample() {
  const manifest = await readFile('package.json', 'utf8').catch(() => '');
  return manifest.includes(`"name": "${SAMPLE}"`);
}

async function follow({ summary, reads, edits }) {
  const pause = () => sleep((SECONDS * 1000) / (reads.length + Object.keys(edits).length));
  console.log(`${summary}\n\n${NOTICE}\n`);
  for (const file of reads) {
    console.log(`- Read ${file} (${(await readFile(file, 'utf8')).trimEnd().split('\n').length} lines)`);
    await pause();
  }
  for (const [file, edit] of Object.entries(edits)) {
    await writeFile(file, typeof edit === 'string' ? edit : edit(await readFile(file, 'utf8')));
    console.log(`- Wrote ${file}`);
    await pause();
  }
}

if (!(await isInSample())) {
  console.error("The demo agent is scripted and works only in Junro's sample project. Choose a real agent.");
  process.exit(1);
}

const brief = await text(process.stdin);
const [, title = '', goal = ''] = /^# Card \S+: (.*)([^]*?)(?=^## |$(?![^]))/m.exec(brief) ?? [];
const script = scripts.find((each) => title.toLowerCase().includes(each.title.toLowerCase()));

if (process.env.JUNRO_WORKFLOW === 'research') {
  for (const part of [...(await research(title, goal)), NOTICE]) {
    console.log(`${part}\n`);
    await sleep((SECONDS * 1000) / 4);
  }
} else if (script) {
  await follow(script);
} else {
  console.log('The demo agent has no script for this card, so it changed nothing.');
  console.log(`\n${NOTICE} It knows only the steps of PLAN.md.`);
  console.log('\n```junro\n{"outcome": "report_only"}\n```');
}
