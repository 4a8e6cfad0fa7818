import { anyOf, ask, type Ask } from './ask';
import { headOf } from './english-phrase';
import { AT_RUN_TIME, CHANGE_VERB, containing, ending, starting } from './english-words';

/** What somebody wants to know, as opposed to what a program handles. */
const KNOWLEDGE = ending(
  anyOf(`info(?:rmation)? evidence facts context insights? requirements constraints assumptions unknowns questions limitations
    options approach(?:es)? alternatives candidates ideas solutions strateg(?:y|ies) hypothes[ie]s trade-?offs recommendations?
    causes? culprit bottlenecks? risks gaps blockers impact scope debt baselines? estimates? feasibility
    dependencies usages? callers call_sites occurrences places touch_?points
    librar(?:y|ies) frameworks? vendors? (?:tech\\w*_)?stack`),
);
/** What is there to be read. */
const SOURCE = containing(
  anyOf(`code(?:base)? source repo(?:sitory)? docs documentation readme specs? specifications? rfcs? papers? articles? guides?
    change_?logs? release_notes commits? git_\\w+ implementations? stack_?traces? [\\w./-]+\\.(?:[jt]sx?|py|rb|go|rs|java|c|cpp|md)`),
);
/** Words that point at the project as it stands. */
const AS_IT_STANDS = containing(
  anyOf(`existing relevant related affected impacted remaining unused legacy similar potential possible baseline known
    current(?:ly)?(?!_(?:user|time|date|location|page|tab))`),
);
const OPEN_QUESTION = /\b(?:why|whether|how|what|who)\b|\b(?:of|on|about) (?:where|which)\b/i;
const PARTS_THAT =
  /^(?:[\w-]+ ){0,3}(?:files|modules|endpoints|routes|functions|components|tables|queries|packages|tests|commit|change) (?:that|which|where|with(?:out)?|\w+ing)\b/i;

const isKnowledge = (object: string): boolean =>
  headOf(object)
    .split(/, | and /i)
    .some((part) => KNOWLEDGE.test(part));
const isUnderStudy = (object: string): boolean =>
  isKnowledge(object) || AS_IT_STANDS.test(object) || OPEN_QUESTION.test(object) || PARTS_THAT.test(object);

/** Verbs that a person and a program both do, each class with the objects that show it to be the person. */
const VERBS: [RegExp, (object: string) => boolean][] = [
  [starting('(?:re-?)?read'), (object) => SOURCE.test(object) || isUnderStudy(object)],
  [
    starting(anyOf('scan search grep')),
    (object) => SOURCE.test(object) || isUnderStudy(object.replace(/.*?\bfor /i, '')) || /\bpatterns\b/i.test(object),
  ],
  [
    starting(anyOf('list gather collect count tally classify categori[sz]e prioriti[sz]e rank observe outline profile')),
    isUnderStudy,
  ],
  [starting(anyOf('map(?!.*\\b(?:on)?to\\b) select pick isolate establish sketch(?:_out)? come_up_with')), (object) => isKnowledge(object) || PARTS_THAT.test(object)],
  [
    starting(anyOf('get capture obtain take')),
    (object) => /^(?:an? |the |some )?(?:\w+ )?(?:baseline|numbers|measurements|estimate|(?:handle|feel|sense|idea|picture|understanding|clarity) (?:on|of|for))\b/i.test(object),
  ],
  [
    starting(anyOf('verify validate')),
    (object) => /^(?:the )?current\b/i.test(object) && !/\b(?:still|works?|pass(?:es)?|tests?|password)\b/i.test(object),
  ],
];

/** A step that changes nothing, taken for the sake of an answer: "Use the profiler to find the hot path". */
const TO_LEARN = containing(
  anyOf(`to_(?:see|find_out|figure_out|understand|learn|determine|identify|pinpoint|narrow_down|locate|assess|evaluate|find_the)
    and_report_back`),
);
const LOOKING = starting(
  anyOf('use run try query monitor watch scan search grep read map list count collect gather call contact'),
);

/** Research that the verb alone does not show: "List the affected files", but not "List orders by date". */
export function readInquiry(clause: string): Ask | undefined {
  if (AT_RUN_TIME.test(clause)) return undefined;
  for (const [pattern, fits] of VERBS) {
    const verb = pattern.exec(clause)?.[0];
    if (verb && fits(clause.slice(verb.length).trim())) return ask('investigate', verb);
  }
  const purpose = LOOKING.test(clause) && !/\btests?\b/i.test(clause) && TO_LEARN.exec(clause)?.[0];
  return purpose ? ask('investigate', purpose) : undefined;
}

/** "Can Vite handle decorators" has a subject before its verb; "Can upload files" has none. */
export function isInverted(clause: string): boolean {
  const [, subject, ...rest] = /^(?:can|could|would|will|should) (?!not |be |\w+ly |\w+ (?:an?|the|to) )/i.test(clause)
    ? clause.split(' ')
    : [];
  const isVerb = (word: string): boolean => /^(?:be|work|scale|help|break|fit|go|live)$/i.test(word) || CHANGE_VERB.test(word);
  return subject !== undefined && !isVerb(subject) && rest.slice(0, 2).some(isVerb);
}
