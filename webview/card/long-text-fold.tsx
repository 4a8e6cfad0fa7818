import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { LongText } from '../../src/protocol/card';
import { post } from '../host';
import { longTextKey, longTexts } from '../state';

interface Props {
  label: string;
  longText: LongText;
  /** While it is open, the text is fetched again whenever this changes. */
  version?: unknown;
}

/** A long text that is fetched when it is unfolded, and shown exactly as it is. */
export function LongTextFold({ label, longText, version }: Props): VNode {
  const [open, setOpen] = useState(false);
  const text = longTexts.value[longTextKey(longText)];
  useEffect(() => void (open && post({ type: 'read', longText })), [open, version]);
  return (
    <details class="long-text" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {open && text !== undefined && (
        <pre class={longText.kind} tabIndex={0} role="group" aria-label={label}>
          {longText.kind === 'diff' ? coloured(text) : text}
        </pre>
      )}
    </details>
  );
}

const LINE_KINDS: [RegExp, string][] = [
  [/^diff /, 'file'],
  [/^(@@|index |\+\+\+ |--- )/, 'quiet'],
  [/^\+/, 'inserted'],
  [/^-/, 'deleted'],
];

const coloured = (patch: string): VNode[] =>
  patch
    .split('\n')
    .map((line) => <span class={LINE_KINDS.find(([start]) => start.test(line))?.[1]}>{line}</span>);
