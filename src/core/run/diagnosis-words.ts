export const anyOf = (...patterns: (RegExp | string)[]): RegExp =>
  new RegExp(patterns.map((pattern) => new RegExp(pattern).source).join('|'), 'i');

/** The agent speaks of itself here. "Users cannot log in" is a finding, and "I could not find any" is a result. */
export const GIVING_UP = anyOf(
  /(?:\b(?:I|we)(?:'m| am| was| were| are|'ve been| have been)? (?:\w+ly |still |therefore )?|^(?:sorry, |unfortunately, )?)(?:can't|can ?not|couldn't|could not|unable to|(?:not|wasn't|weren't|won't be|haven't been) able to|have no way (?:to|of))\b(?! (?:find|locate|see any|spot|reproduce)\b)/,
  /\b(?:can't|can ?not|couldn't|could not) be (?:\w+ly )?(?:determined|confirmed|verified|answered|established|identified|assessed|run|executed|completed|applied)\b/,
  /\b(?:impossible|not possible|n't possible|no way|hard|difficult) (?:for me )?to (?:tell|say|know|determine|confirm|verify|answer|identify|judge)\b/,
  /\b(?:I'm|I am|I was) blocked\b|^blocked\b|\bI (?:don't|do not) know\b|\bI(?:'m| am) not sure (?:which|what)\b|\b(?:was|were)(?: not|n't) (?:run|applied|executed)\b|\bnothing was (?:run|applied)\b|\bI (?:did not|didn't|have not|haven't) (?:run|apply|applied)\b(?!.*\bas (?:asked|requested))/,
  /(?:確認|判断|特定|判定|断定|断言|回答|お答え|調査|検証|把握|実行|実施|接続|適用|続行|完了|アクセス|参照|取得|インストール|デプロイ)(?:[がは]|すること[がは]|を行うこと[がは])?(?:でき|出来)(?:ません|ない|なかった|ず|かね|ていません)/,
  /(?:分か|わか|判)(?:りません|りかねます)|(?:判断|お答え|回答)(?:いた)?しかねます|判断[がは]?つきません|(?<!再現|発見)できませんでした|確認[がは]取れ(?:ません|ず)|答えられません|進められません|行え(?:てい)?ません|不明です|(?:判断|特定|確認)(?:すること)?[がは](?:困難|難しい|不可能)|(?:確認|判断|実行)不可/,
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

/**
 * Not knowing has endless wordings, but each denies, hedges, asks, or speaks of "me" and "you". That is far too wide
 * for an agent that has looked, and right for one that has not.
 */
export const UNSURE = anyOf(
  GIVING_UP,
  WANTS_TO_BE_TOLD,
  /n't\b|\b(?:not|no|nothing|none|neither|cannot|without|missing|lack\w*|need\w*|requires?|blocked)\b/,
  /\b(?:may|might|could|would|probably|likely|perhaps|possibly|typical\w*|usually|depends|guess\w*|assum\w+|vague|ambiguous|in(?:sufficient|conclusive)|un(?:clear|known|certain|\w+able|confirmed|verified))\b/,
  /\?$|\b(?:I|me|your|please|share|paste)\b/,
  /ません|な[いく](?:ため|ので|と|、)|ず[、に]|不[足明能]|未確認|必要|曖昧/,
  /おそらく|恐らく|たぶん|かもしれ|可能性|思われ|考えられ|疑われ|一般|推測|憶測|によります|次第/,
  /ください|下さい|いただ|願います|か[。？]$/,
);
/** The courtesies that close a real answer. */
export const OFFER =
  /^(?:would you like|(?:do you )?want (?:me|an?)\b|shall I|should I|does (?:that|this) (?:help|answer)|anything else)|\bif you(?:'d| would)? (?:like|want)|\bif you have (?:any )?(?:\w+ )?questions|(?:ましょうか|しますか)[。？]?$|(?:点|こと|質問)[^。]{0,4}(?:あれば|ありましたら|ございましたら)|必要(?:であれば|なら)/i;

/** A claim that the work was done, after which a caveat is only a caveat. */
export const DONE = anyOf(
  /(?:^|\bI(?:'ve| have)? (?:also |successfully )?)(?:added|fixed|implemented|updated|created|wrote|written|removed|refactored|applied|completed|finished|confirmed|verified|found the (?:root )?cause)\b/,
  /\b(?:all (?:\d+ )?tests|the tests|\d+ tests) (?:now )?pass|\b(?:ran|completed|applied) successfully/,
  /(?:実装|修正|追加|更新|作成|削除|完了|特定|適用)(?:しました|済み|できました)|(?:成功|パス)しました|通りました/,
);
/** A finding does as well, from an agent that may have looked. */
export const DELIVERING = anyOf(
  DONE,
  /\b(?:is|are|was) already\b|\bthe (?:root )?cause is (?!un|not)|\bno changes? (?:is|are|was|were) needed/,
  /原因は[^。]*(?<!不明)で(?:す|した)|すでに|既に/,
);
/** Running a command is work that takes no reading. Finding nothing to change is a result, for the person to review. */
export const WORKED = anyOf(
  DONE,
  /(?:^|\bI )ran\b|実行しました/,
  /\bnothing (?:to|needs?) (?:do|change)|\bno changes? (?:\w+ )?(?:needed|required|necessary|made)\b/,
  /(?:変更|修正|対応)(?:は|の)?(?:不要|必要(?:は)?(?:あり|ない))/,
);

/** Failing at one of these is nearly always for lack of means. */
export const ABOUT_OPERATING =
  /\b(?:run|execute|push|deploy\w*|connect|install|reach|query|fetch)\b|実行|接続|取得|デプロイ/i;
/** Checking is seldom the job itself, so failing at it after saying something else is a caveat. */
export const ABOUT_CHECKING = /\b(?:verify|verified|confirm|check|tests?|lint\w*)\b|確認|検証|テスト/i;
/** Sentences that lead up to the answer. */
export const PREAMBLE =
  /^(?:I(?:'m| am) sorry|sorry|I apologi[sz]e|thanks?|I(?:'ve| have)? (?:tried|attempted|looked|read|checked|searched|reviewed|inspected|analy[sz]ed|examined|understand|stopped))\b|^(?:申し訳|すみません|恐れ入り|ご質問)|^(?:running|executing)\b.*:$|(?:試みました|試しました|読みました|調べました|[はを]確認しました)。$/i;
export const REPORT_SECTION =
  /^[#*\s\d.【-]{0,8}(?:found|not found|findings|(?:見つか|分か|わか|判明し|確認でき)(?:った|た|らなかった|なかった)(?:こと|もの|点))[*】\s]{0,4}(?:[:：]|$)/im;
