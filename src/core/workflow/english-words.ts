import { anyOf } from './ask';
import { DOCUMENT_FILE, TEST_FILE } from './file-names';

export const starting = (pattern: string): RegExp => new RegExp(`^${pattern}(?![\\w'./-])`, 'i');
export const ending = (pattern: string): RegExp => new RegExp(`(?<![\\w-])${pattern}$`, 'i');
export const containing = (pattern: string): RegExp => new RegExp(`\\b${pattern}\\b`, 'i');

export const COURTESY = starting(
  anyOf(`please pls kindly just also then first next finally now quickly manually carefully thoroughly
    briefly further maybe probably should(?=_probably) (?:it_)?would_be_(?:good|nice|great|useful)_to and
    let's lets (?:can|could|would|will)_(?:you|someone|somebody|anyone) go_ahead_and
    go(?=_(?:look|check|find|see|read))
    (?:(?:we|i|you)_)?(?:really_)?(?:(?:needs?|wants?|would_like|have|ought)_to|gotta) (?:i|we)'d_like_to
    (?:we|you)_(?:should|must) (?:i|we)_(?:need|want)(?:_you_to)?
    (?:start|begin|continue|keep)(?=_(?:investigat|research|look|explor|evaluat|analy|identify|review|test|document)\\w*ing)
    try_to attempt_to help(?:_me|_us)?(?=_(?:und|fi|de|ch|id|in)) time_to spend_\\w+_\\w+(?=_\\w+ing) needs?
    (?:how|what)_about(?=_\\w+ing)`),
);

const SUBJECT = anyOf('i we you it there this that these those the our my any\\w* a an all they');
export const QUESTION = starting(
  anyOf(`why how(?!-|_it_works_\\w) where(?:'s)?(?!_clause) what(?:'s)? which who(?:'s|se)? whether
    when_(?:is|are|was|were|do|does|did|should|will|can) (?:is|are|was|were|does|did)(?!_not)
    (?:can|could|should|would|will|has|have|do)(?=_(?:i|we|you|they)\\b)
    (?:can|could|should|would|will|has)(?=_${SUBJECT}\\b) any_(?:ideas?|reason|way)
    (?:i'm_|i_am_)?(?:not_sure|unsure|unclear|wondering|curious) i_wonder
    (?:i|we)_(?:still_)?(?:don't|do_not)_(?:know|understand) no_idea
    (?:it's|it_is|still)_(?:unclear|not_clear|unknown) (?:nobody|no_one)_knows
    (?:in|on|at|from|for|under|since)_(?:which|what|when)`),
);
export const EMBEDDED_QUESTION = starting(anyOf('why how where what which who whether if when'));

/** What is verified by reading, not by running. */
const BELIEF = anyOf(
  'assumptions? feasibility hypothes[ie]s definitions? claims? licen[sc]\\w+ availability',
);
export const RESEARCH_VERB = starting(
  anyOf(`(?:re-?)?(?:investigat|evaluat|examin)(?:e|ing) research(?:ing)? explor(?:e|ing) analy[sz](?:e|ing)
    (?:re-?)?assess(?:ing)? compar(?:e|ing) audit(?:ing)? survey study inspect diagnos(?:e|ing)
    identify(?:ing)? determin(?:e|ing) (?:figur(?:e|ing)|find(?:ing)?|work|map|scope|suss|check)_out
    scope(?=_the\\b) interview threat_model repro(?:duce)?(?!.*\\btest) (?:sanity|cross|spot|fact)_check
    cross_reference vet weigh_up quick_look first_look
    look(?:ing)?_(?:\\w+ly_|closer_|deeper_)?(?:into|in|at|for|through|over|up|around)
    (?:dig|dive|drill)_(?:deeper_|down_)?(?:into|in|through|up|around) (?:poke|play)_(?:around|at)
    (?:play|tinker)_with(?=_the\\b) try_out(?!.*\\bbutton) rule_out see_about have_a_think
    (?:chase|trace)_down size_up (?:comb|sift|go_back)_through (?:step|walk)_through(?=_the\\b) skim peruse
    consult scout shortlist characteri[sz]e reverse_engineer troubleshoot(?!.*\\band\\b)
    (?:talk|speak|ask|reach_out)(?=_.*\\babout\\b) catch_up_on brush_up_on uncover ascertain
    (?:take|have)_a_(?:\\w+_)?look deep_dive take_(?:stock|inventory) make_sense_of experiment_with
    (?:verify|validate)_(?:\\w+_)?${BELIEF} (?:nail|pin)_down track_down narrow_down hunt_(?:down|for)
    get_to_the_bottom_of root_cause understand(?:ing)? explain clarify (?:re)?consider decide
    (?:settle|agree)_on (?:calculate|gauge)(?=.*_(?:impact|effort|risk)$) choose
    pick(?=_(?:a|an|the|between)\\b) select(?=_(?:a|an|the_best)\\b) review(?:ing)? revisit rethink trace
    locate pinpoint find
    (?:search|scan|grep)(?:_(?:the|our|this)_\\w+)?_for(?=_.*\\b(?:us(?:es|ages?)|references|places|calls|unused|remaining|hard-?coded|left\\w*|\\w*todos?)\\b)
    (?:search|scan|grep)_(?:the|our|this)_(?:code\\w*|repo\\w*|project|logs)
    (?:double_|re-?)?check(?!_(?:in|off)\\b) confirm eval(?!_\\w+_(?:for|script)) (?:re-?)?measure quantify
    profile(?=_(?:the|our|why|and|where)\\b|.*\\b(?:memory|cpu|sql|latency|render\\w*|allocat\\w+|performance|start_?up|slow|quer(?:y|ies)))
    benchmark estimate summari[sz]e triage spike(?!_test) bisect think_(?:about|through) discuss propose
    recommend suggest brainstorm weigh inventory enumerate catalog(?:ue)? discover learn know
    (?:tell|show)_(?:me|us) walk_(?:me_|us_)?through
    give_(?:me|us)_(?:an?_)?(?:overview|summary|list|rundown) read_(?:up|through|about) go_(?:through|over)
    familiari[sz]e get_(?:familiar|to_know|up_to_speed|an_overview|a_sense) report_(?:on|back)
    list(?=_(?:all|every|the|out|places|unused)\\b)
    map(?=_(?:the|current|existing|all)\\b(?!.*\\b(?:on)?to\\b)) count(?=_the\\b)`),
);
/** These ask for research only when a question follows: "See if it builds", but "Show the total". */
export const ASKING_VERB = starting(
  anyOf('see verify validate test list describe debug establish ask report count map outline try'),
);
export const TEST_VERB = starting(
  anyOf(`(?:re-?|(?:unit|smoke|load|stress|fuzz|regression|integration|e2e)_)?test
    (?:\\w+_)?testing(?=_(?:the|all|\\w+_and)\\b) verify(?!_(?:\\w+_)?${BELIEF}) qa fuzz de-?flake assert
    (?:check|confirm|validate|ensure|make_sure)(?=.*\\b(?:works?|pass(?:es)?|end_to_end|no_regressions?|acceptance)\\b)
    cover(?=.*\\b(?:tests?|cases?|paths?|branch(?:es)?)\\b)`),
);
export const DOCS_VERB = starting(
  anyOf('document(?:ing)? proofread describe mention(?=_(?:that|the|how)\\b) write_(?:up|down) jot_down'),
);
/** What is asked for then depends on the object: "Add tests", "Add a guide", "Add search". */
export const CHANGE_VERB = starting(
  anyOf(`add(?:ing)? creat(?:e|ing) (?:re)?writ(?:e|ing) updat(?:e|ing) fix(?:ing|es|ed)?
    (?:re-?)?implement(?:ing)? (?:re)?build make remove delete drop improve refactor rename move replace
    migrate upgrade bump set(?:_?up)? configure install (?:re-?)?run execute perform conduct do carry_out
    deploy release publish ship enable disable support allow prevent handle integrate wire connect extract
    split merge convert port change modify adjust correct repair resolve address patch apply (?:re)?generate
    draft prepare provide produce expand extend increase raise reduce speed_up optimi[sz]e clean(?:_?up)?
    tidy polish finish finali[sz]e complete revise refresh sync translate (?:re)?organi[sz]e restructure
    stabili[sz]e (?:un)?skip restore revert introduce use switch show display hide render return send store
    save load define (?:re)?design develop expose include put record note reflect keep bring get simplify
    unify consolidate backfill validate ensure automate initiali[sz]e scaffold eliminate mitigate stop avoid
    edit author reword mock debug commit push cache log export import upload download parse calculate sort
    filter limit deprecate pin harden reach achieve boost`),
);
/** A lone verb that is as much at home with tests and documents as with code. */
export const ANY_OBJECT_VERB =
  /^(?:write|run|update|improve|expand|tidy(?: up)?|clean up|(?:re)?organi[sz]e|draft|finali[sz]e)$/i;
/** A step that only brings something to hand, so the next one decides: "Open the dump and find the leak". */
export const FETCHING = starting(
  anyOf(`(?:open|clone|grab|pull(?:_up)?|gather|collect)_(?:[\\w-]+_){0,2}(?:logs?|dumps?|traces?|repo|dev_?tools|metrics|examples|samples)
    run_(?:the_|an?_)?(?:profiler|benchmarks?|lighthouse)`),
);
/** After research, these only say how the answer is to be handed back. */
export const REPORTING = starting(
  `${anyOf('write(?:_up|_down)? document record note define outline create produce prepare provide make draft share get')}(?:$|(?: \\w+){0,3}? ${anyOf(
    'findings plan decision feedback sign-off scope blockers risks gaps next_steps results? reports? summary recommendations? options conclusions? proposal list comparison trade-?offs (?:root_)?cause it_up what',
  )})`,
);

export const SUITE =
  /^(?:(?:the|all|full|final) )*(?:CI(?= on |$)|(?:checks?|lint\w*|type-?checks?|build)\b.*\btest(?:s| suite)?$)/i;
export const MENDING_TESTS = /^ensure |^(?:fix|make|run) (?:them|it|what|sure|(?:(?:any|all|the) )?fail)/i;

export const PREPOSITION = containing(
  `(?<!-)${anyOf(`for of(?!_(?:conduct|date|concept|service|use)) in into to(?!_(?:end|date)) on with
    without about from by at across under between against after before when while so that which if using via
    per as during around
    (?:cover|describ|explain|show|document|verify|regard|mention|list|outlin|detail|summari[sz]|prov|exercis|reflect)ing`)}(?!-)`,
);
const FINITE =
  anyOf(`is are was were isn't aren't does doesn't don't won't can't cannot should(?:n't)? not never fails
    crashes breaks hangs freezes throws ignores takes times_out stops opens has does_nothing`);
export const FINITE_VERB = containing(FINITE);
export const PROBLEM = containing(
  `(?:${FINITE}|fail(?:ed|ing)?|crash(?:ed|ing)?|broken|returns|shows|says|leaks)`,
);

const PART = anyOf(
  'files? folder sections? pages? entry entries links? examples? typos? updates? improvements? clean_?up fix(?:es)? pass',
);
export const DOCUMENT = ending(
  `${anyOf(`docs? documentation (?:[\\w./-]*/)?(?:readme|change_?log|contributing)[\\w.]*(?:(?<=\\.md)_.*)?
    ${DOCUMENT_FILE} guides? guidelines tutorials? (?<=an_)article
    (?:user|operations?|the|a|reference|admin)_manual handbook runbooks? playbook faqs? wiki glossary
    how-tos? quick_?starts? walkthroughs? cheat_?sheets?
    (?:\\w+ment|release|launch|review|migration|onboarding|security)_(?:checklist|procedure)s? adrs? prd rfc
    (?:release|migration|upgrade|design|meeting|architecture)_notes? (?:js|ts|java|k|go|rust)docs?
    doc_?strings? man_?pages?
    (?:doc|docs|code|inline|jsdoc|tsdoc|explanatory|documentation|outdated|stale|header)_comments?
    (?:api|cli|config\\w*|command|quick|syntax|\\w+s)_reference
    (?:design|architecture|requirements?|spec\\w*|technical|onboarding|planning|summary)_documents?
    specifications? (?:design|technical|functional|api|requirements?)_spec
    (?:architecture|sequence|er|class|flow|system)_diagrams? flow_?charts?
    (?:set_?up|install\\w*|build|usage|deploy\\w*|upgrade|config\\w*|\\w+ing)_instructions
    (?:architecture|project|system)_overview usage_examples? blog_post(?:_announcement)?(?=$)
    code_of_conduct (?:privacy|security)_policy(?=$) terms_of_(?:service|use) decision_records? post_?mortem
    getting_started troubleshooting_section known_(?:limitations|issues) write-?up`)}(?: ${PART})?`,
);
const NO_MACHINERY = `(?!.*\\b${anyOf(`\\w*site generat\\w+ build\\w* server viewer parser search link
    button tab panel dashboard runner command script job workflow pipeline endpoint api table feature
    component theme hosting`)}\\b)`;
/** These seldom qualify another noun, so they may be followed: "make the README clearer". */
export const DOCUMENT_WITHIN = new RegExp(
  `\\b(?:readme|documentation|docs|${DOCUMENT_FILE}) ${NO_MACHINERY}`,
  'i',
);
export const TESTS_WITHIN = new RegExp(
  `\\b(?:tests|${TEST_FILE}(?<=\\.\\w+)|(?:unit|integration|e2e|regression|flaky|failing) test|(?:test|code) coverage) ${NO_MACHINERY}`,
  'i',
);
export const COMMENTING_CODE =
  /^(?:an? )?notes? (?:about|on how)\b|\bcomments? (?:(?:that |to )?(?:explain|describ|clarif)\w*|(?:to|in|for) (?:[\w-]+ ){0,2}(?:code(?:base)?|functions|methods|classes|logic|\w+\.\w+)$)/i;
export const TESTS = ending(
  `(?<!a/b |ab |speed |typing )${anyOf(`(?:[\\w]+-)*tests? testing
    (?<!api_|openapi_|design_|technical_)specs e2e(?:_spec)?
    (?<!(?:monitoring|logging|alert|metrics|type|hint|api|translation|locale|source|feature)_)coverage qa
    ${TEST_FILE} snapshots(?<=^snapshots) (?:regression|e2e|integration)_suites? test\\x5f\\w+ assertions
    jest vitest pytest rspec playwright cypress unittests? (?:final|manual|test\\w*)_verification`)}(?: ${anyOf(
    'suites? cases? code files? coverage scenarios? fixtures? helpers? failures? flakiness snapshots? plan harness set_?up framework infrastructure mocks? utilities gaps? run pass phase implementation creation execution fix(?:es)? improvements? updates? refactor(?:ing)?',
  )})?`,
);
export const INQUIRY = ending(
  `(?<!(?:sentiment|static|image|text|lazy|product|price|expression|customer(?! interviews)|movie|book) )${anyOf(`investigations?
    research analysis audits? surveys? interviews comparisons? evaluation assessment feasibility(?:_check)?
    study spike exploration (?<!(?:test|service|device|peer|auto|file)_)discovery review deep_dive diagnosis
    triage (?:root_)?causes? alternatives best_practices studies benchmarking
    (?:requirements?|information)_gathering trade-?offs pros_and_cons open_questions rca (?:bug|leak)_hunt
    (?:cost|effort)_estimat\\w+ profiling digging prior_art due_diligence (?<=an?_)benchmark
    (?:licen[sc]e|compatibility|viability)_check
    (?:library|framework|stack|vendor|tech|technology|tool)_(?:selection|choice)`)}`,
);
export const INQUIRY_OPENING = starting(
  anyOf(`(?:best|right|recommended|possible)_(?:way|approach|practice)\\w* pros_and_cons
    differences?_between (?:options|approaches|ideas)_(?:for|to) (?:poc|proof_of_concept)_(?:for|of)
    (?:reasons?)_(?:for|why) (?:impact|viability|implications)_of
    (?:overview|breakdown)_of_(?:the_)?(?:current|existing) current_state_of worth_\\w+ing thoughts_on
    questions?_(?:about|on|regarding)`),
);
/** First words that may only qualify a noun: "Release notes", "Cache strategy research". */
export const ALSO_A_NOUN = starting(
  anyOf(`push release build export import upload download cache log store display support design sync filter
    sort load patch port deploy install set_?up edit upgrade commit record change document debug mock delete`),
);
/** Verbs that are also the names of features, and the words that show them to be: "Audit log", "Test mode". */
export const ALSO_A_FEATURE = starting(
  anyOf(`explain analy[sz]e audit review profile survey compare test document find check confirm trace
    inventory study explore discover estimate catalog(?:ue)? benchmark choose select locate measure`),
);
export const FEATURE = starting(
  `(?:${anyOf(`pages? screens? buttons? forms? views? modes? tabs? panels? modals? dialogs? bar box trail
    log(?=_*$) logging features?(?=_*$) lists? pictures? photos? images? settings editor viewer uploads?
    previews? ids? management tool assistant submissions?_form (?:and|&)_replace`)}|(?:api|endpoints?|ui|components?|model|service) *$)`,
);
export const WORK_NOUN = ending(
  anyOf('implementation deployment development refactoring fix(?:es|ing)? release launch'),
);

/** Checking and comparing may be what the product is to do: "Confirm before deleting", "Verify webhook signatures". */
export const PRODUCT_MAY_DO = starting(
  anyOf('check confirm compare determine identify measure evaluate look_up list find choose select'),
);
export const AT_RUN_TIME = containing(
  anyOf(`before_\\w+ing on_(?:start_?up|start|launch|save|submit|login|every|each) automatically lazily
    dynamically at_run_?time with_(?:pagination|filters?) by_(?:id|name|email|slug|phone) nearby by_default
    from_(?:the_)?(?:[\\w-]+_)?(?:header|gallery|dropdown|palette)`),
);
export const GUARDING =
  /^verify\b.*\b(?:signatures?|tokens?|passwords?|checksums?|jwts?|emails?)(?: (?:before|on|in)\b.*)?$/i;
/** Verbs that treat a document as data for a program. */
export const HANDLING = starting(
  anyOf(
    'deploy automate render display show upload download parse load implement integrate support cache export import enable use',
  ),
);
