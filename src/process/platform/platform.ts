/** A command to run, and how to read what it prints. */
export interface Query<T> {
  argv: string[];
  read(stdout: string): T;
}

/** What differs between the systems, as data and pure functions, so that each can be tested on any of them. */
export interface Platform {
  name: 'linux' | 'macos' | 'windows';

  /** Each keeps the machine awake until its stdin has closed and, unless it is a trial, a little longer. */
  awakeCommands(env: NodeJS.ProcessEnv, trial?: boolean): string[][];
  /** Where those commands are costly, only the process that listens at this address runs them. */
  awakeAddress?: string;

  /** How to ask about processes. Absent where `/proc` tells. */
  processes?: {
    /** The stored name of the place to which pids belong. */
    scope: string;
    startTime(pid: number): Query<string | undefined>;
    /** The pids whose environment has this `NAME=value`. Absent where the system does not show that. */
    withVariable?(assignment: string): Query<number[]>;
  };
  /** Kills a process and its descendants. Present only where there are no process groups or signals. */
  killTreeCommand?(pid: number): string[];

  /** What may follow a program's name in its file's name, in order of preference. */
  programEndings(env: NodeJS.ProcessEnv): string[];
  /** Packages' programs and Junro's launcher are started through `.cmd` files. */
  hasCmdShims: boolean;
  /** A running program's file cannot be replaced, so it would block its own update. */
  locksRunningPrograms: boolean;
  /** A person's command, as the system's shell must be given it. */
  shellCommand(command: string): string;
  /** The PATH of a program that the desktop started, where that lacks what the person's shell adds. */
  desktopPath?: string;

  /** The error codes of a file that another process has open for a moment. */
  busyCodes: string[];
  /** Removes a folder faster than Node does. */
  removeCommand?(folder: string): string[];
  /** An absolute path that is no folder and cannot become one. */
  nowhere: string;
  /** An absolute path with forward slashes and no drive's colon. */
  posixPath(path: string): string;
  /** The system's language is only in `LANG` and its kin. */
  localeIsInEnvironment: boolean;
}
