import { anyOf, ask, type Ask } from './ask';
import { headOf } from './english-phrase';
import {
  AT_RUN_TIME,
  CHANGE_VERB,
  containing,
  ending,
  PROBLEM,
  RESEARCH_VERB,
  starting,
} from './english-words';

/** What somebody wants to know, as opposed to what a program handles. */
const KNOWLEDGE = ending(
  anyOf(`(?<!(?:payment|user|device|contact|personal|billing|card|profile|account)_)info(?:rmation)?
    evidence facts insights? requirements constraints assumptions? unknowns questions limit(?:ation)?s
    (?<!(?:shipping|payment|filter|sort|menu|cli|config)_)options approach(?:es)? alternatives ideas
    solutions strateg(?:y|ies) hypothes[ie]s trade-?offs recommendations? causes? culprit bottlenecks? risks
    gaps blockers impact scope debt(?:_backlog)? baselines? estimates? feasibility failure_modes
    breaking_changes pain_points dependencies usages? callers call_sites occurrences places touch_?points
    librar(?:y|ies) frameworks? platforms? tool(?:s|ing) technolog(?:y|ies) vendors? (?:tech\\w*_)stack`),
);
/** What is there to be read. */
const SOURCE = containing(
  anyOf(`(?<!(?:qr|bar|error|status|exit|auth)_)code(?:base)? source(?!_files) repo(?:sitory)? docs
    documentation readme specs? specifications? rfcs? papers? guides? change_?logs? release_notes commits?
    git_\\w+ implementations? stack_?traces? [\\w./-]+\\.(?:[jt]sx?|py|rb|go|rs|java|c|cpp|md)`),
);
const PARTS =
  anyOf(`files modules endpoints routes functions methods classes components tables queries packages
    services apis? tests imports exports migrations schemas? patterns features bugs issues errors warnings
    failures changes? commits? code logic behaviou?r metrics`);
/** Parts of the project, picked out as it stands: "the affected files", "endpoints that have no auth". */
const PROJECT_PARTS = new RegExp(
  `\\b${anyOf(`existing current relevant related affected impacted remaining unused dead legacy similar
    potential possible baseline known recent open missing duplicated? outdated deprecated circular risky
    slowest`)} (?:[\\w/-]+ ){0,2}${PARTS}\\b|^(?:[\\w-]+ ){0,3}${PARTS} (?:that|which|where|without|using|affected|impacted)\\b`,
  'i',
);
const ONLY_PARTS = ending(
  anyOf('modules endpoints routes functions methods classes components tests imports'),
);
/** What a program reads or searches, and the features named after doing so. */
const PROGRAM_INPUT = containing(
  anyOf(`from into by as csv json ya?ml xml pdf stdin input env config(?:uration)? settings values? data bytes streams? entry headers?
    body cookies? tokens? params? flags? messages? users? products? items? posts? orders? images? uploads? devices? networks? qr barcodes?
    receipts? replicas? status more later time aloud only access permissions? operations? support mode results? bar box page api
    functionality feature filters? and_write source_files`),
);
const OPEN_QUESTION = /\b(?:why|whether|how|what|who)\b|\b(?:of|on|about) (?:where|which)\b/i;
/** What is verified by looking it up, not by running anything. */
const STANDING_FACT =
  /^(?:the )?(?:current|existing)\b|\b(?:exists?|is set|configuration|versions?|support|limits|pricing|status)(?:$| (?:in|on|for|of) )/i;
/** Words that set the action inside the running product. */
const IN_THE_PRODUCT =
  /\b(?:in|on|at|from|under) (?:the|an?) (?:[\w-]+ ){0,2}(?:page|screen|view|sidebar|panel|modal|form|query string|url|request|response)\b|\b(?:in parallel|per \w+$)/i;

const isKnowledge = (object: string): boolean =>
  headOf(object)
    .split(/, | and /i)
    .some((part) => KNOWLEDGE.test(part));
const isFeature = (object: string): boolean => PROGRAM_INPUT.test(object) || PROBLEM.test(headOf(object));
const isSource = (object: string): boolean => SOURCE.test(headOf(object)) && !/ from /i.test(object);
const isUnderStudy = (object: string): boolean =>
  isKnowledge(object) || PROJECT_PARTS.test(object) || OPEN_QUESTION.test(object);

function opensWith(nouns: string): (object: string) => boolean {
  const pattern = starting(`(?:(?:an?|the|some) )?(?:\\w+ )?${anyOf(nouns)}`);
  return (object) => pattern.test(object);
}

/** Verbs that a person and a program both do, each class with the objects that show it to be the person. */
const VERBS: [verbs: string, fits: (object: string) => boolean][] = [
  ['(?:re-?)?read interpret', (object) => isUnderStudy(object) || !isFeature(object) || isSource(object)],
  [
    'scan search grep probe',
    (object) =>
      isSource(object) ||
      isUnderStudy(object.replace(/.*?\bfor /i, '')) ||
      (/\bfor /i.test(object) && !isFeature(object)),
  ],
  ['list count tally', (object) => ONLY_PARTS.test(headOf(object))],
  [
    `list gather collect count tally classify categori[sz]e prioriti[sz]e rank observe outline profile spot flag single_out
      work_through map(?!.*\\b(?:on)?to\\b)`,
    isUnderStudy,
  ],
  ['(?:get|make|compile|produce|put_together)_an?_(?:\\w+_)?list_of', (object) => !/able$/i.test(object)],
  [
    'select pick isolate establish sketch(?:_out)? come_up_with',
    (object) => isKnowledge(object) || /^the (?:commit|change|bug|problem)\b/i.test(object),
  ],
  [
    'get capture obtain take',
    opensWith(
      'baselines?(?!_offset) numbers measurements (?:handle|feel|sense|idea|picture|understanding|clarity)_(?:on|of|for)',
    ),
  ],
  [
    'make create compile produce prepare put_together write_up',
    opensWith('(?:inventory|comparison|shortlist|estimate)_(?:of|for|between) pros_and_cons'),
  ],
  [
    'do take make have give',
    opensWith('(?:check|dive|reading|decision|recommendation)(?=$|_(?:of|on|into|about|between))'),
  ],
  ['test validate verify', opensWith('hypothes[ie]s theory approach idea')],
  ['define plan', opensWith('scope_of (?:approach|strategy|migration)(?=$|_(?:for|to|from))')],
  ['verify', (object) => STANDING_FACT.test(object) && !/\b(?:still|works?|pass\w*|tests?)\b/i.test(object)],
];
const INQUIRIES = VERBS.map(([verbs, fits]) => ({ pattern: starting(anyOf(verbs)), fits }));

/** A step that changes nothing, taken for the sake of an answer: "Use the profiler to find the hot path". */
const LOOKING = starting(
  anyOf(
    'use run try query monitor watch scan search grep read map list count collect gather call contact prototype',
  ),
);
const TO_LEARN = containing(
  anyOf(`to_(?:see|find_out|figure_out|understand|learn|pinpoint|narrow_down|assess|find_the) and_report_back
    to_(?:determine|identify|check)_(?:why|whether|what|which|where|how|if)`),
);

/** Research that the verb alone does not show: "List the affected files", but not "List orders by date". */
export function readInquiry(clause: string): Ask | undefined {
  // A person, too, reads the code "before refactoring".
  if (AT_RUN_TIME.test(clause.replace(/ before .*/i, '')) || IN_THE_PRODUCT.test(clause)) return undefined;
  for (const { pattern, fits } of INQUIRIES) {
    const verb = pattern.exec(clause)?.[0];
    if (verb && fits(clause.slice(verb.length).trim())) return ask('investigate', verb);
  }
  const purpose = LOOKING.test(clause) && !/\btests?\b/i.test(clause) && TO_LEARN.exec(clause)?.[0];
  return purpose ? ask('investigate', purpose) : undefined;
}

/** "Choosing a queue" asks what "Choose a queue" does, unless it is the subject of a sentence. */
export function readGerund(clause: string): Ask | undefined {
  const [, stem, object = ''] = /^(\w+)ing( .*)/i.exec(clause) ?? [];
  const namesFeature = /^ (?:\w+ ){0,2}(?:tool|mode|screen|page)\b/i.test(object);
  const isSubject = /^ (?:out )?(?:an?|the) \w+ \w+s \w/i.test(object);
  if (!stem || namesFeature || isSubject) return undefined;
  const isResearch = [stem, `${stem}e`].some((verb) => RESEARCH_VERB.test(verb + object));
  return isResearch ? ask('investigate', clause.slice(0, -object.length)) : undefined;
}

const isVerb = (word: string): boolean =>
  /^(?:be|work|scale|help|break|fit|go|live)$/i.test(word) || CHANGE_VERB.test(word);

/** "Can Vite handle decorators" has a subject before its verb; "Can upload files" has none. */
export function isInverted(clause: string): boolean {
  const [, subject, rest = ''] =
    /^(?:can|could|would|will|should) (?!(?:not|no|never|always|also|still|now|just|\w+ly) |\w+ (?:an?|the|to) )(\S+) (.*)/i.exec(
      clause,
    ) ?? [];
  return subject !== undefined && !isVerb(subject) && rest.split(' ', 2).some(isVerb);
}
