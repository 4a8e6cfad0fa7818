import { refusalOf } from '../../../core/refusal';
import { type Issue, readIssue, relatedIssues, type Relation } from '../../../github/issues';
import { type IssueAddress, keyOf } from './address';

type Address = Omit<IssueAddress, 'host'>;

/** Reads the issues of one host, and asks for nothing twice. */
export class IssueReader {
  /** The relations for which this server has no API. */
  readonly lacking = new Set<Relation>();
  private readonly issues = new Map<string, Issue | undefined>();
  private readonly lists = new Map<string, Issue[]>();

  constructor(
    readonly host: string,
    private readonly signal?: AbortSignal,
  ) {}

  /** Undefined if the issue was deleted, or the account may not see it. */
  async find(address: Address): Promise<Issue | undefined> {
    this.signal?.throwIfAborted();
    const key = keyOf(address);
    if (!this.issues.has(key))
      this.issues.set(key, await readIssue({ ...address, host: this.host }).catch(ifAbsent));
    return this.issues.get(key);
  }

  async related(issue: Issue, relation: Relation): Promise<Issue[]> {
    this.signal?.throwIfAborted();
    if (issue.counts[relation] === 0 || this.lacking.has(relation)) return [];
    const name = `${keyOf(issue)}/${relation}`;
    const list =
      this.lists.get(name) ?? (await relatedIssues({ ...issue, host: this.host }, relation).catch(ifAbsent));
    // The issue itself has just been read, so what is absent is the API.
    if (list) this.lists.set(name, list);
    else this.lacking.add(relation);
    return list ?? [];
  }

  /** Its parent, that one's parent, and so on. */
  async ancestors(issue: Issue): Promise<Issue[]> {
    const found: Issue[] = [];
    for (let at: Issue | undefined = issue; at?.parent;) {
      at = await this.find(at.parent);
      if (!at || found.includes(at)) break;
      found.push(at);
    }
    return found;
  }
}

function ifAbsent(error: unknown): undefined {
  if (refusalOf(error)?.kind !== 'github-not-found') throw error;
}
