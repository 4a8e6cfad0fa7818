import { anyOf, WONDERING } from './diagnosis-words';

/** 「ない」 that ends a statement or gives a reason. Before a noun it only describes: 「権限がない状態」. */
const NOT = '(?:ません|おらず|[な無]く|ず|[な無]い(?:ため|ので|です|よう|。|$))';
const NONE = `(?:あり|見つか[らり]|存在[しせ]|使え|利用でき|足り|入って(?:い|おり)?|)${NOT}`;
const KINDS = String.raw`credentials?|secrets?|password|(?:api|access|ssh|secret) keys?|tokens?|(?:database|db|connection) (?:url|string|connection|access)|(?:write|shell) access|login|environment variables?|permissions?|approval|network|internet|vpn|binary|executable|cli|daemon|toolchain|compiler|[sj]dk|[a-z]+_[a-z_]*(?:url|key|token|secret|password|id|host)`;
const MEANS = `(?:${KINDS}|psql|mysql|docker|kubectl|terraform|gcloud|aws|python3?|node|npm|cargo|java|xcode)`;
const MEANS_JA =
  '認証情報|資格情報|接続(?:情報|先|文字列)|キー|鍵|トークン|パスワード|環境変数|(?<![a-z])URL|権限|アクセス権|承認|許可|手段|デーモン';
const PROGRAM = String.raw`(?<![\w./-])(?!information|context|code|source|file|detail|description|it\b|that\b)[a-z][\w+-]{1,20}`;

/** Missing means that need no more context to be understood as such. */
const PLAINLY_MISSING = anyOf(
  /\bcommand not found|\bnot recognized as an internal|(?:\bnot|n't) (?:installed|(?:found )?(?:on|in) (?:the |your |my )?PATH|logged in|authenticated|signed in)\b/,
  /\bno (?:outbound )?(?:network|internet)\b(?! calls?| requests?)|\b(?:network|internet)(?: access)? (?:is|was) (?:disabled|blocked|unavailable|unreachable|restricted|not (?:available|allowed))/,
  /\bpermission (?:was |is )?denied|\bI (?:don't have|do not have|lack|need|was denied) (?:the |your )?(?:\w+ )?(?:permission|approval|credentials?)|\bI need (?:[\w-]+ ){0,3}(?:key|token|password|url) to\b|\b(?:requires?|needs?) (?:your )?approval|\b(?:blocked|denied|refused) by the sandbox/,
  `(?:(?:インストールされ|許可され|(?<=[a-z] ?に)ログインし)てい?|(?:コマンド|権限)[がは])${NONE}|未インストール|権限[がは]?不足|(?:実行|コマンド)[がは]拒否され`,
  `(?:ネットワーク|インターネット|外部)(?:への)?(?:接続|アクセス|通信)?(?:に(?:接続|アクセス)でき${NOT}|[がは](?:${NONE}|無効|遮断|制限))`,
);

/** These are missing means only where the run is the subject: "no token" may be a finding. */
const MISSING = anyOf(
  PLAINLY_MISSING,
  String.raw`\b(?:no|without|missing|lacks?|(?:not|\w+n't) have|needs?|requires?|locate|expired|invalid) (?:[\w-]+ ){0,4}${MEANS}\b|\b${MEANS}\b.*\bI (?:don't|do not) have`,
  String.raw`\b${MEANS} (?:\S+ ){0,4}(?:(?:is|are|was|were)(?: not|n't| un| missing| denied| empty| required| invalid)|expired)`,
  String.raw`\b${PROGRAM} is(?: missing|(?: not|n't) (?:available|running|reachable)| unavailable)\b|\bno ${PROGRAM} (?:here|on this|in this|available|installed)\b`,
  /\b(?:no|(?:not|\w+n't) have) access to (?:the |your |a |any )?(?:\w+ )?(?:database|db|server|cluster|production|staging|account|bucket|registry|dashboard)|(?:\bnot|n't) available (?:here|in this|to me)/,
  /\b[a-z]+_[a-z_]+\b.{0,20}\b(?:is not set|isn't set|is unset)|\b(?:command|request|call) was (?:denied|refused|blocked|rejected)/,
  /\bread-only (?:sandbox|file ?system|mode)|\b(?:is|mounted) read-only|\bsandbox (?:blocks|does not allow|doesn't allow|prevents)/,
  // What the shell, the network and servers themselves say.
  /\bE(?:NOTFOUND|CONNREFUSED|ACCES|PERM|ROFS|AI_AGAIN|TIMEDOUT|NETUNREACH)\b|\bconnect(?:ion)? .{0,40}(?:refused|timed out|daemon)|\bconnection refused|\bresolve host|\bname resolution|\b(?:unauthori[sz]ed|forbidden|access ?denied|unreachable|offline|operation not permitted|no module named)\b/,
  `${PROGRAM} ?[がはも]${NONE}|(?:${MEANS}|${MEANS_JA}) ?[がはも][^。、]{0,8}?(?:${NONE}|未設定|必要|切れ|失効|無効|空)`,
  /未(?:ログイン|認証)|オフライン|許可されな|起動して(?:い[なま]|おら)|(?:ネットワーク|サンドボックス)の?制限|読み取り専用|到達でき|名前解決/,
);

const THIS_MACHINE =
  /\bhere\b|\b(?:this|my|the current) (?:environment|machine|sandbox|session|shell|system|container)\b|\bthe (?:sandbox|workspace)\b|この(?:環境|マシン|セッション)|実行環境|サンドボックス|ここに/i;
/** A short answer that opens this way is about the run, not about the product. */
const LACKING =
  /^(?:this|it|the \w+) (?:needs|requires)\b.*\b(?:not|n't) (?:set|installed|available|configured)|^[\w-]+ is (?:not |un)available\b|^[\w-]+ ?(?:コマンド)?[がも](?:な[いく].*)?ありません/i;
/** What befell this run is told in the past tense or as a command's result; how the product behaves is not. */
const STOPPED = anyOf(
  /\b(?:(?<!\d )failed|stopped|aborted|timed out|and got|exited)\b|(?<!\bI )\b(?:did|was|were)(?: not|n't) (?:run|start|finish|complete|go through)|\bwas (?:rejected|refused|denied)|\b(?:returns|returned|exits with|fails with)\b.*(?:forbidden|unauthori|not )/,
  /未(?:実行|実施|適用)|(?:実行|実施|適用)していません|(?:中断|停止|失敗)(?:しました|し、)|エラーになりました|停止します|(?:承認|許可)が必要/,
);
/** The job is handed back to the user. */
const HANDING_OVER = /(?:^|, |\b(?:please|you can|then) )run [\w.]|実行してください/i;
/** "The job fails when Docker is not installed" explains the product, not this run. */
const EXPLAINING = /\b(?:when|if|because|unless|means)\b|場合|とき|と、|のは|原因/i;
/** Commands that would supply the means, as opposed to doing the job. */
const REMEDY =
  /^(?:export|source|cd|which|command -v)\b|^(?:\S+ ){1,3}(?:install|auth|login|configure)\b|--version/;

/** Material that the agent could have read ("I need to see the token code"), and what the product's users lack. */
const NOT_ITS_MEANS =
  /\b(?:without seeing|need to see)\b|^(?:\w+ )?(?:users|guests)\b|(?:ユーザー?|利用者|ゲスト)に?は/i;

const ANY_MEANS = anyOf(String.raw`\b(?:${KINDS})\b`, MEANS_JA);

export const mentionsMeans = (sentence: string): boolean => ANY_MEANS.test(sentence);

export const namesMissingMeans = (sentence: string): boolean =>
  MISSING.test(sentence.replace(WONDERING, '')) && !NOT_ITS_MEANS.test(sentence);

/** Whether an answer's first sentence tells of this run lacking something or stopping short, without the word "cannot". */
export function opensWithMishap([first = '', ...rest]: string[], isReport: boolean): boolean {
  // In a report, "here" is a place in the code.
  const where = isReport ? first.replace(/\bhere\b|ここに/gi, '') : first;
  if (namesMissingMeans(first) && THIS_MACHINE.test(where)) return true;
  if (isReport || EXPLAINING.test(first) || NOT_ITS_MEANS.test(first)) return false;
  if (namesMissingMeans(first) && rest.some((each) => HANDING_OVER.test(each))) return true;
  return PLAINLY_MISSING.test(first) || LACKING.test(first) || STOPPED.test(first);
}

/** The command that would have run: the first in code marks, preferring the job itself and what is offered to be run. */
export function commandIn(answer: string): string | undefined {
  const offer = answer.search(
    /\bwould(?: have)? (?:run|use)|\bto run\b|\brun this\b|予定|以下|次のコマンド/i,
  );
  const commands = [answer.slice(Math.max(offer, 0)), answer]
    .flatMap((text) => [...text.matchAll(/```\w*\r?\n([^`]*)```|`([^`\n]+)`/g)])
    .map(([, block, span]) => (block ?? span ?? '').replace(/^\$ |^#.*\r?\n|\r/gm, '').trim())
    .filter((code) => /^(?:\w+=\S+ )*(?:[a-z][\w.-]* \S|\.\/\S)/.test(code) && !PLAINLY_MISSING.test(code));
  return commands.find((code) => code.split(/\n| && /).some((step) => !REMEDY.test(step))) ?? commands[0];
}
