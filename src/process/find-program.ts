import { access, constants, stat } from 'node:fs/promises';
import { basename, delimiter, resolve } from 'node:path';

/** Finds the file that would run if `program` were started in `cwd`. */
export async function findProgram(program: string, cwd: string): Promise<string | undefined> {
  const folders = basename(program) === program ? (process.env.PATH ?? '').split(delimiter) : ['.'];
  const endings =
    process.platform === 'win32' ? [...(process.env.PATHEXT ?? '.EXE;.CMD').split(';'), ''] : [''];
  for (const folder of folders) {
    for (const ending of endings) {
      const file = resolve(cwd, folder.replaceAll('"', ''), program + ending);
      if (await isProgram(file)) return file;
    }
  }
  return undefined;
}

async function isProgram(file: string): Promise<boolean> {
  try {
    await access(file, constants.X_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}
