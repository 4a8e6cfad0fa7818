import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** This folder holds the person's data that belongs to no project. */
export const homeFolder = (): string => resolve(process.env.JUNRO_HOME || join(homedir(), '.junro'));
