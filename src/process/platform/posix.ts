import type { Platform } from './platform';

/** An idle machine sleeps as soon as nothing holds it, so a hold lasts until the next runner has its own. */
export const untilStdinCloses = (trial = false): string[] => [
  'sh',
  '-c',
  `read -r _; sleep ${trial ? 0 : 3}`,
];

/** What Linux and macOS share. */
export const posix = {
  programEndings: () => [''],
  hasCmdShims: false,
  locksRunningPrograms: false,
  shellCommand: (command) => command,
  busyCodes: [],
  removeCommand: (folder) => ['rm', '-rf', '--', folder],
  nowhere: '/dev/null',
  posixPath: (path) => path,
} satisfies Partial<Platform>;
