import { linux } from './linux';
import { macos } from './macos';
import type { Platform } from './platform';
import { windows } from './windows';

/** The system that this process runs on. No other code reads `process.platform`. */
export const platform: Platform =
  process.platform === 'win32' ? windows : process.platform === 'darwin' ? macos : linux;
