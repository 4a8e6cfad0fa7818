/** Why a call to GitHub failed. `detail` is in the words of GitHub or gh. */
export type GitHubRefusal =
  | { kind: 'gh-missing' }
  | { kind: 'github-signed-out'; host: string }
  /** `until` is an ISO time. The secondary limit is on bursts, and the primary one on each hour. */
  | { kind: 'github-rate-limited'; host: string; limit: 'primary' | 'secondary'; until: string }
  /** GitHub also says this of a private thing that the account may not see. */
  | { kind: 'github-not-found'; host: string; detail: string }
  | { kind: 'github-forbidden'; host: string; detail: string }
  | { kind: 'github-invalid'; host: string; detail: string }
  /** A request that changes something may have arrived all the same. */
  | { kind: 'github-unreachable'; host: string; detail: string }
  | { kind: 'github-failed'; host: string; detail: string }
  | { kind: 'github-too-many'; limit: number };
