const step = (id: string, page: string, completionEvents: string[], when?: string): object => ({
  id,
  title: `%walkthrough.${id}%`,
  description: `%walkthrough.${id}.description%`,
  media: { markdown: `media/walkthrough/${page}.md` },
  when,
  completionEvents,
});

/** Get Started. A step whose command can fail is ticked by its result, which is a context key, and not by the command. */
export const WALKTHROUGH = {
  id: 'firstCard',
  title: '%walkthrough%',
  description: '%walkthrough.description%',
  steps: [
    step('folder', 'setup', ['onContext:workspaceFolderCount > 0'], 'workspaceFolderCount == 0'),
    step('setup', 'setup', ['onContext:junro.setupPassed']),
    step('plan', 'sample-plan', [
      'onCommand:junro.copySamplePlan',
      'onCommand:junro.copyPlanPrompt',
      'onContext:junro.hasCards',
    ]),
    step('split', 'split', ['onContext:junro.hasCards']),
    step('checks', 'checks', ['onContext:junro.hasChecks']),
    step('send', 'send', ['onContext:junro.running']),
    step('apply', 'apply', ['onContext:junro.hasApplied']),
  ],
};
