export const heads = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('.review-head')];

/** A key that is a shortcut here: it has no modifier, and is not typed into an answer. */
export const shortcutOf = ({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): string =>
  ctrlKey || metaKey || altKey || (target as Element).closest('.question .compact') ? '' : key;

/** Moves the focus from card to card. */
export function moveByKey(event: KeyboardEvent): void {
  const all = heads();
  const at = all.findIndex((head) => head.closest('li')?.contains(event.target as Node));
  const steps = { ArrowDown: at + 1, j: at + 1, ArrowUp: at - 1, k: at - 1, Home: 0, End: all.length - 1 };
  const next = at < 0 ? undefined : all[steps[shortcutOf(event) as keyof typeof steps]];
  if (!next) return;
  event.preventDefault();
  next.focus({ preventScroll: true });
  next.closest('li')?.scrollIntoView({ block: 'nearest' });
}
