import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The folder for what belongs to the person and to no project. */
export const homeFolder = (): string => resolve(process.env.JUNRO_HOME || join(homedir(), '.junro'));
