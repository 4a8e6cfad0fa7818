/**
 * A logistic regression. Its weights are whole numbers, one for each class, and are read straight from the text,
 * since building a table of them would cost more than all the titles of a plan.
 */
export interface Regression {
  classes: string[];
  /** Features are grouped by how their names begin, as in `{ "word:t": " est=-4,0,9,0 ry=0,3,0,0" }`. */
  groups: Record<string, string | undefined>;
}

/** A feature's group, and what stands before its weights there. */
function placeOf(feature: string): [group: string, key: string] {
  const cut = feature.indexOf(':') + 2;
  return [feature.slice(0, cut), ` ${feature.slice(cut)}=`];
}

export function storeWeights({ groups }: Regression, feature: string, weights: number[]): void {
  const [group, key] = placeOf(feature);
  groups[group] = `${groups[group] ?? ''}${key}${weights.join()}`;
}

/** The feature's weight for each class; none if the model does not know it. */
export function readWeights({ groups }: Regression, feature: string): number[] {
  const [group, key] = placeOf(feature);
  const text = groups[group] ?? '';
  const start = text.indexOf(key);
  if (start < 0) return [];
  const end = text.indexOf(' ', start + 1);
  return text
    .slice(start + key.length, end < 0 ? undefined : end)
    .split(',')
    .map(Number);
}
