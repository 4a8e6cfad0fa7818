import { expect, test } from 'vitest';
import { shellRules } from './claude';

test('a command is allowed in both shell tools, with or without further arguments', () => {
  expect(shellRules('.\\check.ps1 (all)')).toEqual([
    String.raw`Bash(.\\check.ps1 \(all\))`,
    String.raw`Bash(.\\check.ps1 \(all\) *)`,
    String.raw`PowerShell(.\\check.ps1 \(all\))`,
    String.raw`PowerShell(.\\check.ps1 \(all\) *)`,
  ]);
});
