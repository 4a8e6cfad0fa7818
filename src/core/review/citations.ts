import { findReferences, readingsOf, type Reference } from '../run/report';
import type { Condition } from './proof';

const MOST_CITATIONS = 30;

/** Finds the places that a reviewer cites as evidence but that do not exist. `textOf` gives '' for a missing file. */
export async function falseCitations(
  conditions: readonly Condition[],
  changed: readonly string[],
  textOf: (path: string) => Promise<string>,
): Promise<string[]> {
  const faultIn = async (evidence: string, found: Reference): Promise<string | undefined> => {
    for (const { path, line } of readingsOf(evidence, found)) {
      // A reviewer may name a changed file by the end of its path.
      const text = await textOf(changed.find((each) => `/${each}`.endsWith(`/${path}`)) ?? path);
      if (text) return text.split('\n').length < line ? `${path}:${line}` : undefined;
    }
    return `${found.path}:${found.line}`;
  };
  const cited = conditions.flatMap(({ met, evidence }) =>
    met ? findReferences(evidence).map((found) => ({ evidence, found })) : [],
  );
  const missing = new Set<string>();
  for (const { evidence, found } of cited.slice(0, MOST_CITATIONS)) {
    const fault = await faultIn(evidence, found);
    if (fault) missing.add(fault);
  }
  return [...missing];
}
