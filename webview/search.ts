export interface Named {
  id: string;
  /** What the person sees in place of the id: a draft's cards have only numbers. */
  label?: string;
  title: string;
}

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

/** The cards that have every word of the query. One whose id is the query comes first. */
export function matches<T extends Named>(cards: T[], query: string): T[] {
  const words = folded(query).trim().split(/\s+/);
  const isExact = (card: T): number => Number((card.label ?? card.id) === words.join(' '));
  return cards
    .filter((card) => {
      const text = folded(`${card.label ?? card.id} ${card.title}`);
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => isExact(b) - isExact(a));
}
