import { lintSource } from '@secretlint/core';
import { creator as dotenv } from '@secretlint/secretlint-rule-no-dotenv';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

// Built into a file of its own, which only a runner loads.

/** The preset's one filter is left out: it lets a comment in the file switch the scanner off. */
const scanners = [...rules.filter(({ meta }) => meta.type === 'scanner'), dotenv].map((rule) => ({
  id: rule.meta.id,
  rule,
  // An access key's id is found only on request. An account's number is no secret.
  ...(rule.meta.id.endsWith('-aws') && {
    options: { enableIDScanRule: true },
    allowMessageIds: ['AWSAccountID'],
  }),
}));

export interface Secret {
  /** Its kind, such as `github`. */
  rule: string;
  line: number;
  text: string;
}

export async function secretsIn(filePath: string, content: string): Promise<Secret[]> {
  const ext = /\.\w+$/.exec(filePath)?.[0];
  const { messages } = await lintSource({
    source: { filePath, content, ext, contentType: 'text' },
    options: { config: { rules: scanners }, noPhysicFilePath: true },
  });
  return messages.map(({ ruleId, loc, range }) => ({
    rule: ruleId.replace(/.*rule-(no-)?/, ''),
    line: loc.start.line,
    text: content.slice(...range),
  }));
}
