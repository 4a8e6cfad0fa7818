import { anyOf, MACHINE, SPECULATING, OPEN_QUESTION } from './diagnosis-words';

/** Matches a 「ない」 that ends a statement or gives a reason. Before a noun it only describes, as in 「権限がない状態」. */
const NOT =
  '(?:ません|おらず|[な無]く(?!ても)|ず|[な無](?:い|かった)(?:ため|ので|から|です|よう|とい|との|環境|状況|状態な|[。）)]|$))';
const NONE = `(?:あり|見つか[らり]|見当た[らり]|存在[しせ]|使え|[利使]用でき|足り|(?:入って|持って|導入されて)(?:い|おり)?|(?<=[がはも]))${NOT}`;
const PROGRAM = String.raw`(?<![\w./-])(?!information|context|code|source|file|detail|description|readme|logs?\b|it\b|that\b)[a-z][\w+-]{1,20}`;

const CREDENTIAL = anyOf(
  /\b(?:credentials?|secrets?|passwords?|passphrase|(?<!(?:cache|primary|foreign|unique|sort|object|such) )keys?|tokens?|log-?in|auth(?:entication)?|sso|(?<=\b(?:your|my) \w{1,12} )session|certificates?|licen[sc]e|kubeconfig|current.context)\b/,
  /\b(?:(?:database|db|connection) (?:url|string|connection|details)|env(?:ironment)? var(?:iable)?s?|[a-z]{1,20}_[a-z_]{0,30}(?:url|uri|dsn|key|token|secret|password|credentials|id|host|home|profile))\b/,
  /認証|資格情報|クレデンシャル|シークレット|接続(?:情報|先|文字列)|キー(?![ワボ])|鍵|トークン|パスワード/,
  /証明書|ライセンス|環境変数|(?<![a-z])URL/,
);
const ACCESS = anyOf(
  /\b(?:permissions?|approvals?|privileges?|rights|sudo|(?:write|shell|web|root|admin|push|db|database) access|network|internet|vpn|egress|outbound \w+|dns|connectivity)\b/,
  /権限|アクセス権|スコープ|承認|許可|ネットワーク|インターネット|外部(?:への)?(?:通信|接続|アクセス)/,
);
const TOOL = anyOf(
  /\b(?:tools?|shell|bash|binary|binaries|executable|cli|daemon|server|toolchain|compiler|interpreter|runtime|[sj]dk|gpus?|emulator|simulator|display|browser)\b/,
  /\b(?:psql|postgres\w*|mysql|redis|docker|kubectl|terraform|gcloud|aws|python3?|node|npm|cargo|java|xcode|chrom(?:e|ium))\b/,
  /ツール|モジュール|実行環境|コマンド|シェル|手段|デーモン|コンパイラ|ランタイム|エミュレータ|ブラウザ|実機/,
);
const MEANS = `(?:${anyOf(CREDENTIAL, ACCESS, TOOL).source})`;
/** Matches the end of a noun phrase, so that "no token for the registry" names a lack and "no token parser" does not. */
const PHRASE_END = String.raw`(?= ?(?:$|[^\w -])| (?:to|for|[io]n|at|from|with|and|n?or|so|but|that|which|here|yet|not|I|access|connection|is|are|was|were|has|have|set|available|\w+ed|found|present|running)\b)`;
const WANTING = String.raw`(?:(?:\bnot|n't|\bnever) (?:been |currently )?(?:set|available|installed|configured|present|defined|provided|granted|given|allowed|permitted|enabled|running|reachable|accessible|valid|found|among|exist)|\b(?:missing|absent|unset|undefined|unavailable|expired|revoked|invalid|empty|blank|placeholders?|denied|rejected|blocked|disabled|turned off|restricted|required|down))\b`;
const WANTING_JA = `(?:${NONE}|(?:設定|セット|定義|付与|提供|用意|許可|承認|起動)(?:され|し)て?(?:い|おり)?${NOT}|(?:与え|得)られて?い?${NOT}|下り${NOT}|未[設定取導付]|不足|必[要須]|要り|切れ|失効|無効|空(?!白)|拒否|制限|遮断|禁止|停止して|落ちて)`;
const HERE = `(?:${MACHINE.source})`;
const GUARD = String.raw`(?:sandbox\w*|polic(?:y|ies)|permissions?|allow-?list|proxy|firewall|(?:plan|ask) mode)`;

/** Matches error messages from the shell, the network and servers. */
const ERROR = anyOf(
  /\bcommand not found|: not found\b|\bnot recognized as|\bno module named|\bpermission (?:was |is )?denied/,
  /\boperation not permitted|\bread-only file ?system/,
  /\bE(?:NOTFOUND|CONNREFUSED|ACCES|PERM|ROFS|AI_AGAIN|TIMEDOUT|NETUNREACH|NEEDAUTH|401|403)\b/,
  /\bconnect(?:ion)? .{0,40}(?:refused|timed out|daemon)|\bresolve host|\bname resolution/,
  /\b(?:unauthori[sz]ed|forbidden|access ?denied|unreachable|authentication (?:failed|error))\b/,
);

/** These phrases mean that the run lacked something, whatever their context. */
export const PLAINLY_MISSING = anyOf(
  /\bcommand not found|\bnot recognized as an internal|\bthere (?:isn't|is not) one\b/,
  /\b(?:nor \S+|none) is installed|\bI(?:'m| am| was)(?: not|n't) (?:allowed|permitted)/,
  /(?:\bnot|n't) (?:installed(?! as| by)|(?:found )?(?:on|in) (?:the |your |my )?PATH|logged in(?:to)?|authenticated|signed in|(?:been )?granted)\b/,
  /\bno (?:outbound )?(?:network|internet)\b(?! calls?| requests?)/,
  /\b(?:network|internet)(?: access)? (?:is|was) (?:disabled|blocked|unavailable|unreachable|restricted|not (?:available|allowed))/,
  /\bpermission (?:was |is )?denied/,
  /\bI (?:just |still |only )?(?:don't have|do not have|lack|need|was denied) (?:the |your |a )?(?:\w+ )?(?:permissions?|approval|credentials?|tool|shell)\b(?! details| info)/,
  /\bI need (?:[\w-]+ ){0,3}(?:key|token|password|url) to\b/,
  /\b(?:requires|needs|need your|waiting (?:for|on)) (?:your )?approval/,
  /\b(?:blocked|denied|refused) by the sandbox/,
  `(?:インストールされ|許可され|(?<=[a-z] ?に)(?:ログ|サイン)イン(?:し|され))て(?:い|おり)?${NOT}`,
  `(?:コマンド|権限)[がは]${NONE}|未(?:インストール|導入)|パスが通って(?:い|おら)|実行には(?:承認|許可)が`,
  `権限[がは]?不足|許可されなかった|(?:許可|承認|権限)を(?:いただ|頂|お願い)`,
  `(?:実行|コマンド)[がは]拒否され`,
  /^[\w-]+ is(?:n't| not) (?:available|here)\b|^[\w-]+ ?[がも](?:な[いく].{0,60})?ありません/,
  /\bno .{1,30} on (?:the )?PATH\b/,
  `(?:ネットワーク|インターネット|外部)(?:への)?(?:接続|アクセス|通信)?(?:に(?:接続|アクセス)でき${NOT}|[がは](?:${NONE}|無効|遮断|制限))`,
);

/** These phrases count only in a sentence about the run, since "no token" may be a finding. */
const MISSING = anyOf(
  PLAINLY_MISSING,
  ERROR,
  String.raw`(?:\b(?:no|neither|without|missing|lack(?:s|ing)?|needs?|requires?|(?:ask|prompt)(?:s|ed|ing) for|locate|expired|invalid|insufficient|waiting (?:for|on))|(?:\bnot|n't) have) (?:an? |the )?(?:(?!to |an? |the )[\w-]+ ){0,4}${MEANS}${PHRASE_END}`,
  String.raw`${MEANS}${PHRASE_END}(?:[^,;]{0,50}|, which .{0,12})${WANTING}`,
  String.raw`${MEANS}.{0,60}(?:\bI (?:don't|do not) have|\bthere (?:isn't|is not) one)`,
  String.raw`\b${GUARD} (?:\w+ )?(?:block|prevent|den[iy]|forbid|reject|refuse|disallow|does(?: not|n't) (?:allow|permit|let))`,
  String.raw`\b(?:blocked|denied|prevented|rejected|disallowed) by (?:\S+ ){0,3}${GUARD}`,
  `${MEANS}[^。、がはもをにの]{0,8}(?:[がはも]|を(?=いただ|頂|持))[^。、]{0,12}?${WANTING_JA}`,
  `${MEANS} ?が[^。、]{0,8}${NOT}|${MEANS} ?に(?:接続|アクセス)でき${NOT}`,
  `${MEANS} ?の?(?:エラー|不足|制[限約]|待ち)`,
  // These patterns accept any name, because a rare program may be in none of the lists.
  String.raw`\b${PROGRAM} does(?: not|n't) exist on`,
  String.raw`\b${PROGRAM} (?:is|was)(?: missing| absent| nowhere|(?: not|n't) (?:available|running|reachable|present|found)| unavailable)\b`,
  String.raw`\bno ${PROGRAM} (?:\w+ )?(?:here|on this|in this|available|installed)\b`,
  String.raw`${HERE} (?:has no|only has|lacks|does(?: not|n't) (?:have|ship|include|provide))`,
  String.raw`(?:\bnot|n't) (?:(?:exist|available|present|found|set up) (?:here|to me)|(?:\w+ ){0,2}(?:[io]n|from) ${HERE})`,
  /(?:\bnot|n't) have \S+ (?:installed|available)|\b(?:on|from) (?:the |your |my )?PATH\b/,
  /\bnothing is listening|\bheld for approval|\bin plan mode\b/,
  /\boutside (?:the|my) (?:sandbox|workspace|writable|allowed)|\bread-only\b|\boffline\b/,
  /\bI (?:have no|(?:don't|do not) have) (?!code|file|repo|source|direct)\w+ access\b/,
  /\bwhich I have no access to/,
  /(?:\bno|(?:\bnot|n't) have) access to (?:the |your |a |any )?(?:\w+ )?(?:database|db|server|cluster|production|staging|account|bucket|registry|dashboard)/,
  /\b[a-z]{1,20}_[a-z_]{1,40}\b.{0,20}(?:(?:\bnot|n't) (?:set|defined|exported)|\bunset|未設定|未定義)/,
  /\b(?:command|request|call|write|edit|attempt)s? (?:was|were) (?:denied|refused|blocked|rejected)/,
  `(?<!\\w(?<!PATH) ?に ?)${PROGRAM} ?[がはも](?:この[^。、]{1,6}には?)?${NONE}|(?:繋が|つなが)[らり]${NOT}`,
  /未(?:ログイン|認証)|オフライン|(?:プラン|plan ?)モード|許可されな|起動して(?:い[なま]|おら)|読み取り専用/,
  /サンドボックスの?制[限約]|接続[がは]タイムアウト|に(?:阻まれ|届きません|出られ)/,
  /への(?:アクセス|接続)が必要|到達でき|名前解決|疎通|(?:ブロック|拒否)され/,
);

/** These do not block a run: material that the agent could have read, something that users lack, or a denied lack. */
const NOT_ITS_MEANS = anyOf(
  /\b(?:without (?:seeing|the (?:source|code))|need to (?:see|know)|no information)\b/,
  /^(?:\w+ )?(?:users|guests)\b|(?:ユーザー?|利用者|ゲスト)に?は/,
  /\bnothing is missing/,
  /\bno (?:[\w-]+ ){1,4}(?:needed|required|involved|affected|used|stored|committed|exposed)/,
  /(?:\bnot|n't) (?:needed|required|need|require)\b|不要|必要[はが]?(?:ありません|ない)/,
);

/** Matches any statement that something is absent. */
const ABSENT = anyOf(
  /\b(?:no|none|neither|missing|lacks?|absent|expired)\b/,
  /(?:\bnot|n't) (?:have|exist|one|any|there|available|set|configured)\b/,
  `[がはも]${NONE}|され(?:てい|ておら)?${NOT}|未設定|不足|切れ`,
);
const SURROUNDINGS = anyOf(`(?:${CREDENTIAL.source}|${ACCESS.source})(?:${PHRASE_END}|(?<!\\w))`, MACHINE);

const states = (pattern: RegExp, sentence: string): boolean =>
  pattern.test(sentence.replace(OPEN_QUESTION, '')) &&
  !NOT_ITS_MEANS.test(sentence) &&
  !SPECULATING.test(sentence);

export const namesMissingMeans = (sentence: string): boolean => states(MISSING, sentence);

export const mentionsMeans = (sentence: string): boolean => states(SURROUNDINGS, sentence);

/** Returns the likeliest reason when no sentence names what is missing. A vague absence counts only in the first sentence. */
export const hintIn = (sentences: string[]): string | undefined =>
  sentences.find(mentionsMeans) ?? sentences.slice(0, 1).find((each) => states(ABSENT, each));

/** Returns the sentence, or else the line of pasted output, that says what is missing. */
export function missingIn(sentences: string[], answer: string): string | undefined {
  const output = codeIn(answer).flatMap((code) => code.split('\n'));
  return sentences.find(namesMissingMeans) ?? output.find((line) => ERROR.test(line));
}

/** Fenced blocks, code spans and indented lines. The first group is a fence's language. */
const CODE = /```(\w*)\r?\n([^`]*)```|`([^`\n]+)`|(?<=\n\r?\n) {4}(\S.*)/g;
const SHELL = /^(?:|(?:ba|z)?sh|shell|console|powershell|pwsh|cmd|text)$/;
const COMMAND = /^(?:\w+=\S+ )*(?:(?!rg |grep |which )[a-z][\w.-]* (?!(?:is|has|was|not)\b)\S|\.\/\S)/;
const OFFER =
  /\bwould(?: have)? (?:run|use)|\bto run\b|\brun this\b|\b(?:intended|planned|once)\b|\bthe (?:command|query)\b|予定|以下|次のコマンド|したかった/i;
/** These commands only prepare or inspect the machine, so they are not the task itself. */
const NOT_THE_JOB =
  /^(?:export|source|cd|command -v|ls|cat|echo|env|printenv|git (?:status|diff|log))\b|^(?:\S+ ){1,3}(?:install|auth|login|configure)\b|^(?:sudo )?(?:systemctl|service|brew services|open -a) |--version/;

const codeIn = (text: string): string[] =>
  [...text.matchAll(CODE)]
    .filter(([, language = '']) => SHELL.test(language))
    .map(([, , block, span, indented]) => block ?? span ?? indented ?? '')
    .map((code) => code.replace(/^\$ |^#.*\r?\n|\r/gm, '').trim());

/** Finds the command that would have run. It prefers one that does the task and one that the agent offers to run. */
export function commandIn(answer: string): string | undefined {
  const commands = [answer.slice(Math.max(answer.search(OFFER), 0)), answer]
    .flatMap(codeIn)
    .map(withoutOutput)
    .filter((code) => COMMAND.test(code));
  const isJob = (code: string): boolean => code.split(/\n| && /).some((step) => !NOT_THE_JOB.test(step));
  return commands.find(isJob) ?? commands[0];
}

/** A pasted session shows the command and then its error. */
function withoutOutput(code: string): string {
  const lines = code.split('\n');
  const output = lines.findIndex((line) => ERROR.test(line) || PLAINLY_MISSING.test(line));
  return output < 0 ? code : lines.slice(0, output).join('\n');
}
