export interface Named {
  id: string;
  /** The label is shown in place of the id, because a draft's cards have only numbers. */
  label?: string;
  title: string;
}

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

/** Finds the cards that have every word of the query. An exact id comes first, then titles with the whole query. */
export function matches<T extends Named>(cards: T[], query: string): T[] {
  const words = folded(query).trim().split(/\s+/);
  const phrase = words.join(' ');
  return cards
    .flatMap((card) => {
      const [id, title] = [card.label ?? card.id, folded(card.title)];
      if (!words.every((word) => id.includes(word) || title.includes(word))) return [];
      return { card, rank: id === phrase ? 0 : title.includes(phrase) ? 1 : 2 };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ card }) => card);
}
