import type { Platform } from './platform';
import { posix, untilStdinCloses } from './posix';

export const macos: Platform = {
  ...posix,
  name: 'macos',
  awakeCommands: (_, trial) => [['caffeinate', '-i', ...untilStdinCloses(trial)]],
  processes: {
    // The host name is left out, because a Mac's changes with the network that it joins.
    scope: 'darwin',
    startTime: (pid) => ({
      argv: ['ps', '-o', 'state=', '-o', 'lstart=', '-p', String(pid)],
      // A zombie has ended, though it is listed until its parent notices.
      read: (stdout) => /^[^Z\s]\S*\s+(.+)/.exec(stdout.trim())?.[1],
    }),
    withVariable: (assignment) => ({
      argv: ['ps', '-x', '-E', '-ww', '-o', 'pid=', '-o', 'command='],
      read: (stdout) =>
        stdout
          .split('\n')
          .filter((line) => `${line} `.includes(` ${assignment} `))
          .map((line) => parseInt(line)),
    }),
  },
  desktopPath: '/usr/bin:/bin:/usr/sbin:/sbin',
  localeIsInEnvironment: false,
};
