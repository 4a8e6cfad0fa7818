import type { Statement, StatementReader } from './statement';

const EACH_ON_THE_LAST =
  /\b(?:each|every) (phase|stage|milestone|step|task) (?:depends on|requires|must wait for) (?:the )?(?:completion of the )?(?:previous|preceding|prior|one before)|各(フェーズ|phase|ステップ|タスク)は、?前の.{0,8}(?:完了後|に依存|完了してから)/i;

/** One sentence that puts them all in a row: "Each phase depends on the previous one." */
export const inSequence: StatementReader = ({ passages, scopes }) => {
  const said = passages.find(
    ({ block, inTask }) => !inTask && block.kind !== 'code' && EACH_ON_THE_LAST.test(block.text),
  );
  if (!said) return [];
  const evidence = said.block.text;
  const ofPhases = /phase|stage|milestone|フェーズ/i.test(
    EACH_ON_THE_LAST.exec(evidence)?.slice(1).join('') ?? '',
  );
  const row = scopes.all.filter((scope) =>
    ofPhases ? scope.block?.markers[0]?.kind === 'phase' : scopes.isTask(scope),
  );
  return row.slice(1).map((scope, index): Statement => ({
    waiting: [scope],
    after: row.slice(index, index + 1),
    evidence,
    force: 'own',
  }));
};
