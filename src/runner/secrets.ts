import { posix } from 'node:path';
import { lintSource } from '@secretlint/core';
import { creator as dotenv } from '@secretlint/secretlint-rule-no-dotenv';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { isPlaceholder, keysInEnvFile } from '../core/review/unfit';

// This file is bundled separately, so that only a runner loads the scanner.

/** The preset's one filter is left out: it lets a comment in the file switch the scanner off. */
const scanners = [...rules.filter(({ meta }) => !meta.id.endsWith('filter-comments')), dotenv].map(
  (rule) => ({
    id: rule.meta.id,
    rule,
    // The AWS rule must be told to find access key ids. Account numbers are not secret, so they are ignored.
    ...(rule.meta.id.endsWith('-aws') && {
      options: { enableIDScanRule: true },
      allowMessageIds: ['AWSAccountID'],
    }),
  }),
);

export interface Secret {
  /** The kind of secret, such as `github`. */
  rule: string;
  line: number;
  text: string;
}

export async function secretsIn(path: string, content: string): Promise<Secret[]> {
  // The scanner recognises only `.env`, but by convention a `.env.local` file is just as private.
  const filePath = /^\.env(\..+)?\.local$/.test(posix.basename(path)) ? '.env' : path;
  const ext = /\.\w+$/.exec(filePath)?.[0];
  const { messages } = await lintSource({
    source: { filePath, content, ext, contentType: 'text' },
    options: { config: { rules: scanners }, noPhysicFilePath: true },
  });
  const found = messages.map(({ ruleId, loc, range }) => {
    const rule = ruleId.replace(/.*rule-(no-)?/, '');
    // The dotenv rule reports the whole file, so there is no text to quote.
    return { rule, line: loc.start.line, text: rule === 'dotenv' ? '' : content.slice(...range) };
  });
  const keys = keysInEnvFile(path, content).map((key) => ({ rule: 'dotenv', ...key }));
  return [...found, ...keys].filter(({ text }) => !isPlaceholder(text));
}
