// The toolkit is no longer maintained. Nothing else imports it, so that it can be swapped here.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextArea,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { type ComponentChildren, h, type VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextArea(),
  vsCodeTextField(),
);

const control = (name: string, props: object, ...children: ComponentChildren[]): VNode =>
  h(`vscode-${name}`, props, ...children);

const valueOf = (event: Event): string => (event.currentTarget as HTMLInputElement).value;

/** Safari ends a composition before its last keydown, and marks that key only by this code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

export const Icon = ({ name, class: extra = '' }: { name: string; class?: string }): VNode => (
  <span class={`codicon codicon-${name} ${extra}`} aria-hidden="true" />
);

interface ButtonProps {
  label: string;
  icon?: string;
  look?: 'primary' | 'secondary' | 'icon';
  disabled?: boolean;
  onClick: () => void;
}

export function Button({ label, icon, look = 'secondary', disabled, onClick }: ButtonProps): VNode {
  const props = { appearance: look, disabled, onClick: () => disabled || onClick() };
  if (look === 'icon') {
    // The toolkit wants the label on its wrapper, where only a role makes one valid.
    const named = { role: 'group', 'aria-label': label, title: label };
    return control('button', { ...named, ...props }, <Icon name={icon ?? ''} />);
  }
  return control(
    'button',
    props,
    icon && <span slot="start" class={`codicon codicon-${icon}`} aria-hidden="true" />,
    label,
  );
}

interface TextProps {
  label: string;
  /** Shows the label inside the empty field instead of above it. */
  compact?: boolean;
  value: string;
  /** With rows, Enter makes a new line and Ctrl+Enter submits. */
  rows?: number;
  placeholder?: string;
  focused?: boolean;
  onInput: (value: string) => void;
  onSubmit?: () => void;
  onLeave?: () => void;
  onPaste?: (event: ClipboardEvent) => void;
}

export function TextField(props: TextProps): VNode {
  const { label, compact, value, rows, placeholder, focused, onInput, onSubmit, onLeave, onPaste } = props;
  const ref = useRef<HTMLElement>(null);
  useEffect(() => void (focused && ref.current?.focus()), [focused]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || isComposing(event) || (rows && !event.ctrlKey && !event.metaKey)) return;
    event.preventDefault();
    onSubmit?.();
  };
  return control(
    rows ? 'text-area' : 'text-field',
    {
      ref,
      class: compact ? 'compact' : undefined,
      role: 'group',
      value,
      placeholder: placeholder ?? (compact ? label : ''),
      ...(rows && { rows, resize: 'vertical' }),
      onInput: (event: Event) => onInput(valueOf(event)),
      onFocusOut: onLeave,
      onKeyDown,
      onPaste,
    },
    label,
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: { value: string; label: string }[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps): VNode {
  const all = options.some((option) => option.value === value)
    ? options
    : [...options, { value, label: value }];
  const changed = (event: Event): void => void (valueOf(event) !== value && onChange(valueOf(event)));
  return (
    <div class="field">
      <span class="field-label">{label}</span>
      {control(
        'dropdown',
        { 'aria-label': label, value, onChange: changed },
        all.map((option) =>
          control(
            'option',
            { key: option.value, value: option.value, selected: option.value === value },
            option.label,
          ),
        ),
      )}
    </div>
  );
}

export function Checkbox(props: { label: string; checked: boolean; onChange: (on: boolean) => void }): VNode {
  const changed = (event: Event): void => props.onChange((event.currentTarget as HTMLInputElement).checked);
  return control('checkbox', { checked: props.checked, onChange: changed }, props.label);
}

/** The switch shows only the confirmed state, because switching on can be refused. The toolkit has no switch. */
export const Switch = ({
  label,
  on,
  onToggle,
}: {
  label: string;
  on: boolean;
  onToggle: () => void;
}): VNode => (
  <button class="switch" role="switch" aria-checked={on} onClick={onToggle}>
    <span class="track" />
    {label}
  </button>
);
