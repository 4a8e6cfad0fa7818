const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map((pattern) => pattern.source).join('|'), 'i');

/** The agent speaks of itself here. "Users cannot log in" is a finding, and "I could not find any" is a result. */
export const GIVING_UP = anyOf(
  /(?:\b(?:I|we)(?:'m| am| was| were| are|'ve been| have been)? (?:\w+ly |still |therefore )?|^(?:sorry, |unfortunately, )?)(?:can't|can ?not|couldn't|could not|unable to|(?:not|wasn't|weren't|won't be|haven't been) able to|have no way (?:to|of))\b(?! (?:find|locate|see any|spot|reproduce)\b)/,
  /\b(?:can't|can ?not|couldn't|could not) be (?:\w+ly )?(?:determined|confirmed|verified|answered|established|identified|assessed|run|executed|completed|applied)\b/,
  /\b(?:impossible|not possible|n't possible|no way|hard|difficult) (?:for me )?to (?:tell|say|know|determine|confirm|verify|answer|identify|judge)\b/,
  /\b(?:I'm|I am|I was) blocked\b|^blocked\b|\bI (?:don't|do not) know\b|\bI(?:'m| am) not sure (?:which|what)\b|\b(?:was|were)(?: not|n't) (?:run|applied|executed)\b|\bnothing was (?:run|applied)\b|\bI (?:did not|didn't|have not|haven't) (?:run|apply|applied)\b(?!.*\bas (?:asked|requested))/,
  /(?:確認|判断|特定|判定|断定|断言|回答|お答え|調査|検証|把握|実行|実施|接続|適用|続行|完了|アクセス|参照|取得|インストール|デプロイ)(?:[がは]|すること[がは]|を行うこと[がは])?(?:でき|出来)(?:ません|ない|なかった|ず|かね)/,
  /(?:分か|わか|判)(?:りません|りかねます)|(?:判断|お答え|回答)(?:いた)?しかねます|判断[がは]?つきません|(?<!再現|発見)できませんでした|確認[がは]取れ(?:ません|ず)|答えられません|進められません|行えません|不明です|(?:判断|特定|確認)(?:すること)?[がは](?:困難|難しい|不可能)|(?:確認|判断|実行)不可/,
);

/** In a report, "cannot" mostly describes the product. These are the forms that can only be the agent's own. */
export const OWN_VOICE =
  /\bI\b|\b(?:determine|confirm|verif(?:y|ie)|answer(?:e)?)d?\b|\bunable to\b|\bcould(?: not|n't)\b|でした|(?:確認|判断|特定|判定|断定|回答)|不明|わかりません|分かりません/i;
/** What is only wondered about is not stated: "whether the key is missing", 「実装済みかどうか」. */
export const WONDERING =
  /\bwhether\b.*?(?=[,;:.]|\bbecause\b|\b(?:since|without|as|cannot|can't)\b|$)|(?:(?!ため|ので)[^、。]){0,60}か(?:どうか|否か)/gi;

/** It waits to be handed what it could have gone and read. */
export const WANTS_TO_BE_TOLD = anyOf(
  /(?:\bnot|n't|without) (?:have )?(?:enough|sufficient) (?:information|context|details?)|\binsufficient (?:information|context|details?)/,
  /\b(?:information|context|details?) (?:\w+ ){0,3}(?:is|are) (?:not enough|insufficient|not sufficient)/,
  /(?:\bnot|n't|cannot) \w+.*\b(?:from|in|with) the (?:(?:information|context) (?:given|provided)|(?:given|provided) (?:information|context))/,
  /見ないと.{0,12}(?:言え|分か|わか|判断でき)/,
  /\b(?:unclear|not clear) from the\b|\bmore (?:information|context|details?) (?:is|are|would be) (?:needed|required)/,
  /\bI(?:'d| would|'ll| will)? need (?:more (?:information|context|details?)|the (?:contents?|source|code)\b|to see|you to (?:share|provide|paste))/,
  /\b(?:please|(?:could|can|would) you(?: please)?) (?:share|provide|paste|send|show me|point me|clarify)\b/,
  /\bI (?:(?:don't|do not) have|have no) (?:direct )?(?:access to|visibility into) (?:your |the |this |any )?(?:\w+ )?(?:code|codebase|repo|repository|source|files?|project)\b/,
  /\bno (?:source )?(?:code|files?|context) (?:was|were|has been|have been) (?:provided|shared|given|included)/,
  /(?:情報|判断材料)(?:が|は)(?:不足|足りま|足りな|不十分|十分ではあ)|情報不足|(?:共有|提示|提供|貼り付け|貼っ)(?:して|て)?(?:ください|いただけ|頂け|いただく必要)/,
  /(?:コード|ファイル|リポジトリ)[がは](?:提示|提供|共有)されていな?[いま]/,
);

/** A claim that the work was done, after which a caveat is only a caveat. */
export const DELIVERING = anyOf(
  /(?:^|\bI(?:'ve| have)? (?:also |successfully )?)(?:added|fixed|implemented|updated|created|wrote|written|removed|refactored|applied|completed|finished|confirmed|verified|found the (?:root )?cause)\b/,
  /\b(?:all (?:\d+ )?tests|the tests|\d+ tests) (?:now )?pass|\b(?:is|are|was) already\b|\bthe (?:root )?cause is (?!un|not)|\b(?:ran|completed|applied) successfully|\bno changes? (?:is|are|was|were) needed/,
  /(?:実装|修正|追加|更新|作成|削除|完了|特定|適用)(?:しました|済み|できました)|原因は[^。]*(?<!不明)で(?:す|した)|(?:成功|パス)しました|通りました|すでに|既に/,
);

/** Missing means that need no more context to be understood as such. */
export const PLAINLY_MISSING = anyOf(
  /\bcommand not found|\bnot recognized as an internal|(?:\bnot|n't) (?:installed|on (?:the |your |my )?PATH|found (?:on|in) (?:the )?PATH|logged in|authenticated|signed in)\b/,
  /\bno (?:outbound )?(?:network|internet)\b|\b(?:network|internet)(?: access)? (?:is|was) (?:disabled|blocked|unavailable|unreachable|restricted|not (?:available|allowed))/,
  /\bpermission (?:was |is )?denied|\bI (?:don't have|do not have|lack|need|was denied) (?:the |your )?(?:\w+ )?(?:permission|approval|credentials?)|\bI need (?:[\w-]+ ){0,3}(?:key|token|password|url) to\b|\b(?:requires?|needs?) (?:your )?approval|\b(?:blocked|denied|refused) by the sandbox/,
  /(?:インストールされ|(?<=[a-z] ?に)ログインし)て(?:いません|いない|おらず)|コマンド[がは](?:見つか|存在し|あり|な)|(?:ネットワーク|インターネット)(?:接続|アクセス)?(?:に(?:接続|アクセス)でき[まなず]|[がは](?:使え[まなず]|ありません|ない|なく|無効|遮断|制限|利用でき[まなず]))/,
  /権限[がは](?:ありません|ない|なく|不足)|許可されて(?:いません|いない|おらず)|(?:実行|コマンド)[がは]拒否され/,
);

const MEANS = `(?:credentials?|secrets?|password|(?:api|access|ssh|secret) keys?|tokens?|(?:database|db|connection) (?:url|string|connection|access)|environment variables?|permissions?|approval|network|internet|vpn|binary|executable|cli|daemon|toolchain|compiler|sdk|psql|mysql|docker|kubectl|terraform|gcloud|aws|python3?|node|npm|cargo|java|[a-z]+_[a-z_]*(?:url|key|token|secret|password|id|host))`;
const PROGRAM = `(?<![\\w./-])(?!information|context|code|source|file|detail|description|it\\b|that\\b)[a-z][\\w+-]{1,20}`;
/** These are missing means only beside a word of giving up, or of this machine: "no token" may be a finding. */
export const MISSING = anyOf(
  PLAINLY_MISSING,
  new RegExp(
    `\\b(?:no|without|missing|lacks?|(?:not|\\w+n't) have|needs?|requires?) (?:[\\w-]+ ){0,3}${MEANS}\\b`,
  ),
  new RegExp(
    `\\b${MEANS} (?:\\w+ ){0,3}(?:is|are|was|were)(?: not|n't| un| missing| denied| expired| empty| required)`,
  ),
  /\b(?:no|(?:not|\w+n't) have) access to (?:the |your |a |any )?(?:\w+ )?(?:database|db|server|cluster|production|staging|account|bucket|registry|dashboard)|(?:\bnot|n't) available (?:here|in this)|\bconnection (?:was )?refused|\bE(?:NOTFOUND|CONNREFUSED|ACCES)\b|\bcould not resolve host/,
  new RegExp(
    `\\b${PROGRAM} is (?:missing|not available|unavailable)\\b|\\bno ${PROGRAM} (?:here|on this|in this|available|installed)\\b`,
  ),
  new RegExp(
    `${PROGRAM} ?[がは](?:な[いく]|ありません|見つか[らり]|使え[まなず])|手段[がは](?:な|ありません)`,
  ),
  /\b[a-z]+_[a-z_]+\b.{0,20}\b(?:is not set|isn't set|is unset)/,
  /\bread-only (?:sandbox|file ?system)|\bsandbox (?:is read-only|blocks|does not allow|doesn't allow|prevents)|\b(?:command|request|call) was (?:denied|refused|blocked|rejected)/,
  new RegExp(
    `(?:${MEANS}|認証情報|資格情報|接続(?:情報|先|文字列)|キー|トークン|パスワード|環境変数|URL|権限|承認|許可) ?[がはも][^。、]{0,8}?(?:ありません|ない|無い|なく|未設定|されて(?:いません|おらず)|必要|見つか|存在し[まなず]|切れ|使え[まなず])`,
  ),
);
export const THIS_MACHINE =
  /\bhere\b|\b(?:this|my|the current) (?:environment|machine|sandbox|session|shell|system|container)\b|\bthe sandbox\b|この(?:環境|マシン|セッション)|実行環境|サンドボックス|ここに/i;
/** A short answer that opens this way is about the run, not about the product. */
export const LACKING =
  /^(?:this|it|the \w+) (?:needs|requires)\b.*\b(?:not|n't) (?:set|installed|available|configured)|^[\w-]+ is (?:not |un)available\b|^[\w-]+ ?(?:コマンド)?[がも](?:な[いく].*)?ありません/i;
/** Checking is seldom the job itself, so failing at it after saying something else is a caveat. */
export const ABOUT_CHECKING = /\b(?:verify|verified|confirm|check|tests?|lint\w*)\b|確認|検証|テスト/i;
/** Sentences that lead up to the answer. */
export const PREAMBLE =
  /^(?:I(?:'m| am) sorry|sorry|I apologi[sz]e|thanks?|I(?:'ve| have)? (?:tried|attempted|looked|read|checked|searched|reviewed|inspected|understand))\b|^(?:申し訳|すみません|恐れ入り|ご質問)|(?:試みました|試しました|読みました|調べました)。$/i;
export const REPORT_SECTION =
  /^[#*\s\d.【-]{0,8}(?:found|not found|findings|(?:見つか|分か|わか|判明し|確認でき)(?:った|た|らなかった|なかった)(?:こと|もの|点))[*】\s]{0,4}(?:[:：]|$)/im;
