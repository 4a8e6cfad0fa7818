import type { VNode } from 'preact';
import type { CardDetail } from '../../src/protocol/card';
import { run } from '../state';

export function PullLink({ id, pull }: Pick<CardDetail, 'id' | 'pull'>): VNode | null {
  if (!pull) return null;
  return (
    <p class="quiet">
      {pull.linked ? (
        <button class="link" onClick={() => run('viewPullRequest', id)}>
          {pull.text}
        </button>
      ) : (
        pull.text
      )}
    </p>
  );
}
