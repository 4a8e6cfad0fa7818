import { win32 } from 'node:path';
import type { Platform } from './platform';

/** By full path, because Windows looks in the working folder first, and PATH may lack these. */
const systemProgram = (path: string): string =>
  win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', path);

const powerShell = (script: string): string[] => [
  systemProgram('WindowsPowerShell\\v1.0\\powershell.exe'),
  ...['-NoProfile', '-NonInteractive', '-Command', script],
];

/** ES_CONTINUOUS | ES_SYSTEM_REQUIRED. It is passed in decimal: PowerShell reads this form as a negative number. */
const SYSTEM_REQUIRED = 0x80000001;
/** Another process needs some seconds to take its turn and start PowerShell. */
const HANDOVER_SECONDS = 20;

const awakeScript = (trial = false): string =>
  [
    `$ErrorActionPreference = 'Stop'`,
    `$power = Add-Type -PassThru -Name Power -MemberDefinition '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'`,
    `[void]$power::SetThreadExecutionState(${SYSTEM_REQUIRED})`,
    '[void][Console]::In.ReadToEnd()',
    `Start-Sleep ${trial ? 0 : HANDOVER_SECONDS}`,
  ].join('; ');

export const windows: Platform = {
  name: 'windows',
  // Node's children are killed when it exits, but theirs are not. So cmd stands between, for the handover.
  awakeCommands: (_, trial) => [[systemProgram('cmd.exe'), '/d', '/c', ...powerShell(awakeScript(trial))]],
  awakeAddress: '\\\\.\\pipe\\junro-awake',
  processes: {
    scope: 'win32',
    startTime: (pid) => ({
      argv: powerShell(`(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`),
      read: (stdout) => /^\d+$/m.exec(stdout)?.[0],
    }),
  },
  killTreeCommand: (pid) => [systemProgram('taskkill.exe'), '/pid', String(pid), '/t', '/f'],
  programEndings: ({ PATHEXT = '.COM;.EXE;.BAT;.CMD' }) => [...PATHEXT.split(';').filter(Boolean), ''],
  hasCmdShims: true,
  locksRunningPrograms: true,
  // cmd runs only the first line, so a check would pass without the others.
  shellCommand: (command) => command.trim().replace(/\s*(?:&&\s*)?\n\s*/g, ' && '),
  busyCodes: ['EPERM', 'EBUSY', 'EACCES'],
  // `/dev/null` is a relative path to Git LFS, which would make that folder in a worktree and put its hooks there.
  nowhere: process.execPath,
  posixPath: (path) =>
    path.replaceAll('\\', '/').replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`),
  localeIsInEnvironment: false,
};
