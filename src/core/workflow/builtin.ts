import type { Workflow } from './workflow';

export type BuiltinName = 'research' | 'build' | 'test' | 'docs';

const LOOK_FIRST = 'What you find in the repository outranks what this brief expects.';
const NO_MEANS =
  'If you lack a program, a credential, network access or a permission, name it, and give the command that you would have run in backticks.';

const builtin = (workflow: Omit<Workflow, 'source' | 'suggestWhen'> & { name: BuiltinName }): Workflow => ({
  ...workflow,
  suggestWhen: [],
  source: 'builtin',
});

export const BUILTIN_WORKFLOWS: Workflow[] = [
  builtin({
    name: 'research',
    purpose: 'Find something out and report it, changing nothing',
    edits: false,
    attempts: 1,
    instructions: [
      'This is research: change no file. The answer is not in this brief, so search and read the repository before you say anything about it.',
      'Ask no questions. Where the request can be read in two ways, take the likelier one and say which you took.',
      NO_MEANS,
      'Your final message is the report. Write it in the language of the goal, in this form:',
      [
        '1. The gist: one plain sentence that answers the request, with no heading or preamble before it.',
        '2. Under the heading "Found": each fact that you saw, with its place as `path/to/file:line`, relative to the repository.',
        '3. Under the heading "Not found": what you looked for and did not find, and where you looked. Keep guesses out of "Found".',
      ].join('\n'),
    ].join('\n\n'),
  }),
  builtin({
    name: 'build',
    purpose: 'Change the code, or run something, toward a settled target',
    edits: true,
    attempts: 10,
    instructions: [
      LOOK_FIRST,
      'Do all that the goal asks and no more, in the style of the code around it, with no stub or placeholder. Where the project has tests, add some that fail without your change. If it asks you to run something, run it and report what happened. Never weaken a check to make it pass.',
    ].join('\n\n'),
  }),
  builtin({
    name: 'test',
    purpose: 'Write or run tests',
    edits: true,
    attempts: 10,
    instructions: [
      LOOK_FIRST,
      "Write or run the tests that the goal asks for, with the project's own tools and conventions. Test behaviour, and see that each new test can fail. If a test shows a fault in the product, report it; never skip, loosen or delete the test to get a pass.",
    ].join('\n\n'),
  }),
  builtin({
    name: 'docs',
    purpose: 'Write or update documents',
    edits: true,
    attempts: 1,
    instructions: [
      LOOK_FIRST,
      'Change documents and comments only, never behaviour. Check each statement against the code, and keep the language and style of the documents that are there.',
    ].join('\n\n'),
  }),
];
