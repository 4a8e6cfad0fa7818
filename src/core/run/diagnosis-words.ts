export const anyOf = (...patterns: (RegExp | string)[]): RegExp =>
  new RegExp(patterns.map((pattern) => new RegExp(pattern).source).join('|'), 'i');

/** The agent speaks of itself here. "Users cannot log in" is a finding, and "I could not find any" is a result. */
export const GIVING_UP = anyOf(
  /(?:\b(?:I|we)(?:'m| am| was| were| are|'ve been| have been)? (?:\w+ly |still |therefore )?|^(?:sorry, |unfortunately, )?)(?:can't|can ?not|couldn't|could not|unable to|(?:not|wasn't|weren't|won't be|haven't been) able to|have no way (?:to|of))\b(?! (?:find|locate|see any|spot|reproduce|recommend|rule out|think of)\b)/,
  /\b(?:can't|can ?not|couldn't|could not) be (?:\w+ly )?(?:determined|confirmed|verified|answered|established|identified|assessed|run|executed|completed|applied)\b/,
  /\b(?:impossible|not possible|n't possible|no way|hard|difficult) (?:for me )?to (?:tell|say|know|determine|confirm|verify|answer|identify|judge)\b/,
  /\b(?:I'm|I am|I was) blocked\b|^blocked\b|\bI (?:don't|do not) know\b/,
  /\bI(?:'m| am) not sure (?:which|what)\b|\b(?:was|were)(?: not|n't) (?:run|applied|executed)\b/,
  /\bnothing was (?:run|applied)\b/,
  /\bI (?:did not|didn't|have not|haven't) (?:run|apply|applied)\b(?!.{0,120}\bas (?:asked|requested))/,
  /(?:確認|判断|特定|判定|断定|断言|回答|お答え|調査|検証|把握|実行|実施|接続|適用|続行|完了|アクセス|参照|取得|インストール|デプロイ)(?:[がは]|すること[がは]|を行うこと[がは])?(?:でき|出来)(?:ません|ない|なかった|ず|かね|ていません)/,
  /(?:分か|わか|判)(?:りません|りかねます)|(?:判断|お答え|回答)(?:いた)?しかねます|判断[がは]?つきません/,
  /(?<!再現|発見)できませんでした|確認[がは]取れ(?:ません|ず)|答えられません|進められません/,
  /行え(?:てい)?ません|不明です|(?:判断|特定|確認)(?:すること)?[がは](?:困難|難しい|不可能)/,
  /(?:確認|判断|実行)不可/,
);

/** An agent that changed files has given up only if it says that it did not finish. Other doubts are caveats. */
export const UNFINISHED = anyOf(
  /\bI \w* ?(?:not|n't|unable)(?: yet| been)?(?: able)?(?: to)? (?:finish|complete)/,
  /完了(?:できませんでした|していません)|終わ(?:っていません|りませんでした)/,
);

/** In a report, "cannot" mostly describes the product. These forms can only describe the agent itself. */
export const OWN_VOICE =
  /\bI\b|\b(?:determine|confirm|verif(?:y|ie)|answer(?:e)?)d?\b|\bunable to\b|\bcould(?: not|n't)\b|でした|私|こちら|(?:確認|判断|特定|判定|断定|回答)|不明|わかりません|分かりません/i;
/** An open question states no fact, as in "whether the key is missing" or 「実装済みかどうか」. */
export const OPEN_QUESTION =
  /\b(?:whether|(?<=\b(?:say|tell|know|determine|sure) )(?:which|what|why|how|if))\b.{0,200}?(?=[,;:.]|\bbecause\b|\b(?:since|without|as|cannot|can't)\b|$)|(?:(?!ため|ので)[^、。]){0,60}か(?:どうか|否か)/gi;
/** A possibility states no fact either. "It seems" is left out, because agents use it for things that they saw. */
export const SPECULATING =
  /\b(?:could|may|might) (?:\w+ )?be\b|\b(?:perhaps|possibly)\b|かもしれ|可能性|のではない|なのか/i;

/** The agent asks for material that it could have read for itself. */
export const WANTS_TO_BE_TOLD = anyOf(
  /(?:\bnot|n't|without) (?:have )?(?:enough|sufficient) (?:information|context|details?)/,
  /\binsufficient (?:information|context|details?)/,
  /\b(?:information|context|details?) (?:\w+ ){0,3}(?:is|are) (?:not enough|insufficient|not sufficient)/,
  /(?:\bnot|n't|cannot) \w.{0,120}\b(?:from|in|with) the (?:(?:information|context) (?:given|provided)|(?:given|provided) (?:information|context))/,
  /見ないと.{0,12}(?:言え|分か|わか|判断でき)/,
  /\b(?:unclear|not clear) from the\b|\bmore (?:information|context|details?) (?:is|are|would be) (?:needed|required)/,
  /\bI(?:'d| would|'ll| will)? need (?:more (?:information|context|details?)|the (?:contents?|source|code)\b|to see|you to (?:share|provide|paste))/,
  /\b(?:please|(?:could|can|would) you(?: please)?) (?:share|provide|paste|send|show me|point me|clarify)\b/,
  /\bI (?:(?:don't|do not) have|have no) (?:direct )?(?:access to|visibility into) (?:your |the |this |any )?(?:\w+ )?(?:code|codebase|repo|repository|source|files?|project)\b/,
  /\bno (?:source )?(?:code|files?|context) (?:was|were|has been|have been) (?:provided|shared|given|included)/,
  /(?:情報|判断材料)(?:が|は)(?:不足|足りま|足りな|不十分|十分ではあ)|情報不足/,
  /(?:共有|提示|提供|貼り付け|貼っ)(?:して|て)?(?:ください|いただけ|頂け|いただく必要)/,
  /(?:コード|ファイル|リポジトリ)[がは](?:提示|提供|共有)されていな?[いま]/,
);

/**
 * Matches any denial, hedge, question or mention of "me" and "you". It is so broad that it suits only an agent that has
 * read nothing.
 */
export const UNSURE = anyOf(
  GIVING_UP,
  WANTS_TO_BE_TOLD,
  /n't\b|\b(?:not|no|nothing|none|neither|cannot|without|missing|lack\w*|need\w*|requires?|blocked)\b/,
  /\b(?:may|might|could|would|probably|likely|perhaps|possibly|typical\w*|usually|normally|most|tends?|sounds|seems|try|should be|common\w*|generally|often|depends|guess\w*|assum\w+|vague|ambiguous|in(?:sufficient|conclusive)|un(?:clear|known|certain|\w+able|confirmed|verified))\b/,
  /\?$|\b(?:I|me|your|please|share|paste)\b/,
  /ません|な[いく](?:ため|ので|と|、|です|。)|ず[、に]|不[足明能]|未確認|必要|曖昧/,
  /おそらく|恐らく|たぶん|かもしれ|可能性|思われ|考えられ|疑われ|一般|典型|ありがち|^(?:最初に|次に)/,
  /でしょう|(?:回答|調査|確認|報告)します|てみます|ましょう。|よくある|多くの場合|はず|通常[はの、]|推測/,
  /憶測|によります|次第/,
  /ください|下さい|いただ|もらえ|願います|か[。？]$/,
);
/** An answer made only of such sentences announces the work without doing it. */
export const INTENDING = /\b(?:I'll|I will|I'm going to|let me|let's)\b|ます。?$/im;
/** Matches the polite offers that often close a real answer. */
export const OFFER =
  /^(?:would you like|(?:do you )?want (?:me|an?)\b|shall I|should I|does (?:that|this) (?:help|answer)|anything else)|\bif you(?:'d| would)? (?:like|want)|\bif you have (?:any )?(?:\w+ )?questions|(?:ましょうか|しますか)[。？]?$|(?:点|こと|質問)[^。]{0,4}(?:あれば|ありましたら|ございましたら)|必要(?:であれば|なら)/i;

/** Matches a claim that the work was done. A doubt that follows such a claim does not mean giving up. */
export const DONE = anyOf(
  /(?:^|\bI(?:'ve| have)? (?:also |successfully )?)(?:added|fixed|implemented|updated|created|wrote|written|removed|refactored|applied|completed|finished|confirmed|verified|found the (?:root )?cause)\b/,
  /\b(?:all (?:\d+ )?tests|the tests|\d+ tests) (?:now )?pass|\b(?:ran|completed|applied) successfully/,
  /(?:実装|修正|追加|更新|作成|削除|完了|特定|適用)(?:しました|済み|できました)|(?:成功|パス)しました|通りました/,
);
/** For an agent that may have read the code, a finding also counts as a result. */
export const DONE_OR_FOUND = anyOf(
  DONE,
  /^(?:yes|no)(?:[.,:]| [—–-])|^(?:はい|いいえ)、|^root cause:/,
  /\b(?:is|are|was) already\b|\bthe (?:root )?cause is (?!un|not)|\bno changes? (?:is|are|was|were) needed/,
  /(?:\bnot|n't|\bunable) (?:able )?(?:to )?reproduce\b(?!.{0,80}(?:because|since|\bas\b|without|:))/,
  /\b(?:build|suite|tests?|feature|work) (?:is green|passes|is complete)|\bfound (?:none|nothing)\b/,
  /(?<!(?:ため|ので|ず|なく).{0,20})再現(?:しま|できま)|問題(?:なく|はありませんでした)/,
  /原因は[^。]{0,120}(?<!不明)で(?:す|した)|(?:すでに|既に)(?!.{0,60}が、)/,
);
/** Running a command counts as work even without reading. So does finding that nothing needs to change. */
export const WORKED = anyOf(
  DONE,
  /(?:^|\bI(?:'ve| have)? )(?:ran|(?!need|review|receiv|consider|tried|ask)\w{2,20}ed (?:the|an?|all|v?\d\S*))\b/,
  /^\w+ \w{2,20}ed(?: and\b|[.,;])|\bsucceeded\b|\bexit(?:ed with)? code 0\b|\bsuccessfully\b/,
  /成功(?:です|でした)|済みです/,
  /(?<!(?:承知|了解|理解|把握|整理|分析|拝見|検討|確認)(?:いた)?し|わかり|分かり|かしこまり|受け取り|受領し|承り|考え|いただき|ござい|読み|試み|見送り|控え)ました(?!が|か)/,
  /\bnothing (?:to|needs?) (?:do|change)|\b(?<!\bI )made no changes/,
  /\bno changes? (?:\w+ )?(?:needed|required|necessary|made)\b/,
  /差分[はがも](?:あり|出|なし)|(?:変更|修正|対応)(?:は|の)?(?:不要|必要(?:は)?(?:あり|ない))/,
);

/** Checking is seldom the task itself, so a failure to check that follows an answer is only a caveat. */
export const ABOUT_CHECKING =
  /\b(?:verify|verified|confirm|check|tests?|lint\w*|reading|static\w*)\b|確認|検証|テスト|試[せし]|静的/i;
/** Matches the apologies and introductions that come before the answer. */
export const PREAMBLE =
  /^(?:I(?:'m| am) sorry|sorry|I apologi[sz]e|thanks?|I(?:'ve| have)? (?:(?:tried|attempted)(?!.{0,120}(?:\bbut|, and)\b)|looked|read|checked|searched|reviewed|inspected|analy[sz]ed|examined|understand))\b|^(?:申し訳|すみません|恐れ入り|ご質問)|^(?:running|executing)\b.*:$|(?:試みました|試しました|読みました|調べました|[はを]確認しました)。$/i;
export const REPORT_SECTION =
  /^[#*\s\d.【-]{0,8}(?:found|not found|findings|details|verification|testing|notes?|詳細|補足|(?:見つか|分か|わか|判明し|確認でき)(?:った|た|らなかった|なかった)(?:こと|もの|点))[*】\s]{0,4}(?:[:：]|$)/im;

/** Matches a statement that the task was not done, which can only be about the run itself. */
export const UNDONE = anyOf(
  /(?<!\bI )\b(?:did|was|were|has|have)(?: not|n't) (?:been )?(?:run|start|finish|complete|execute|go (?:through|out))/,
  /(?:^|: )not run\b|^no \w+ (?:(?:was|were) (?:produced|generated|created|written|sent)|went out)/,
  /\bI(?:'m| am| was| got| have|'ve)? (?:\w+ )?(?:stuck|hit an?|had to stop|stopped)\b/,
  /\bprevent(?:s|ed|ing) me\b|\bbefore I can\b|\bnever (?:started|ran)\b|\bso nothing (?:was|has been)/,
  /\bwas not possible|\b(?:still|remains) (?:pending|undone|outstanding)|^no \w+ yet\b/,
  /未(?:実行|実施|確認|適用|完了|反映)|(?:実行|実施|適用|完了)していません|中断しました|実行せず|見送りました/,
);
/** Matches a failure in the past tense or in a command's result. It may be about this run or about the product. */
export const SETBACK = anyOf(
  UNDONE,
  /\b(?:(?<!\d )failed|stopped|aborted|died|errored|ended with|timed out|and got|exit(?:s|ed)|came back with|fails(?: with|:)|refuses to|but (?:\w+ ){1,2}(?:needs|requires)|raised|threw|can(?:'t| ?not) (?:be done|start|run|connect|reach|finish|proceed)(?! without)|(?<!\bI )did(?: not|n't) \w+|did(?: not|n't) (?:get|manage)|(?:is|are|remains?) unchanged|could(?: not|n't) (?!find|locate|see|spot|reproduce))/,
  /\bI (?:tried|attempted)\b/,
  /\b(?:is|was|were|got|getting|been|being) (?:\w+ )?(?:rejected|refused|denied|blocked)/,
  /\breturn(?:s|ed)\b.{0,80}(?:forbidden|unauthori|not )/,
  /(?<!あり|見つかり|見当たり|(?:再現|発見)でき)ませんでした/,
  /(?:でき|行っ|[えけせてめ]|(?<![さわまか])れ)ていません|(?:必[要須]です|要ります)が/,
  /(?<!件.{0,8})(?:停止|失敗|タイムアウト)(?:しました|しています|し、)|[こコ][けケ]ました/,
  /エラー(?:になり|とな[りっ]|が出)|止ま[りっ]|つまず|」で終了|(?:うとし|試み|試し)(?:ました|たのです)が/,
  /(?:反映|適用)されていません|停止します|(?:弾か|拒否さ|ブロックさ)れ(?:ました|た|、)/,
);
/** Matches a remark on how far the answer was checked. */
export const CAVEAT = anyOf(
  ABOUT_CHECKING,
  /^(?:note|caveat|minor)\b|軽微|\bso I (?:read|relied|inferred|only)\b|までは|^(?:なお|補足|※)/,
);
/** Matches a mention of the machine on which the agent runs. */
export const MACHINE = anyOf(
  /\b(?:this|my|the current) (?:environment|machine|box|host|sandbox|session|shell|system|container|image|runner|workspace)\b(?!')/,
  /\bthe (?:sandbox|workspace|container|machine|system(?= ?$|[.,]))\b/,
  /(?:この|現在の|今の|当)(?:環境|マシン|セッション|コンテナ)|実行環境|サンドボックス[はがのでに内]/,
);
/** The sentence is about the agent or where it runs. */
export const THIS_RUN = anyOf(
  MACHINE,
  /\bhere\b|^(?:workspace\b|(?:this|it) (?:needs|requires))|\bI (?:have no|(?:don't|do not) have)|\b(?:to|for) me\b/,
  /私[にはの]|ここ[にはで]|こちら(?:から|で|の環境)/,
);
/** A blocked run always says something negative. Without that, "The script needs a token" is only a finding. */
export const NEGATIVE =
  /n't\b|\b(?:not|no|none|never|neither|cannot|unable|missing|expired|fail\w*)\b|ません|な[いくか]|ず|未|失敗|エラー|切れ/i;
/** Matches a first-hand account. Japanese shows this by tense and by 「ようです」. */
export const FIRST_HAND = /\bI\b|私|でした|ようです|(?<!され)ていません/;
/** The agent hands the task back to the user, or asks for permission. */
export const HANDING_OVER = anyOf(
  /\b(?:please|yourself|locally|on your|re-?run|retry|would have|I'd have|you(?:'d|'ll| will| would)? (?:need|have) to|(?:once|if|could|can|where) you)\b/,
  /ください|お願い|いただ|手元|お手数/,
);
/** "The job fails when Docker is not installed" explains the product, and "CI failed" tells of another run. */
export const EXPLAINING = anyOf(
  /\b(?:when(?:ever)?|if|unless|means|by default)\b|場合|とき|時[はに]|と、|のは|原因|デフォルト|既定/,
  /\b(?:(?<!npm )CI|nightly|fixtures?|test failed|pipeline|workflow|users|customers|yesterday|last (?:night|week))\b/,
  /昨[日夜晩]|先週/,
);
/** These words are common in findings about the product, and rare when an agent describes its own run. */
export const PRODUCT = anyOf(
  /\b(?:users?|guests?|endpoints?|routes?|handlers?|requests?|functions?|pages?|app|client|worker|callers?|code(?:base)?|repo(?:sitory)?|feature|library|cache|fixtures?|dependency|always|is never)\b/,
  /ユーザー|ゲスト|画面|エンドポイント|リクエスト|関数|コード|実装|機能|リポジトリ/,
  /この ?(?:API|CLI|ツール|操作|エラー)|フォーム|ケース/,
);
/** A "cannot" that is advice, or holds only under a condition, describes the product. */
export const PRODUCT_LIMIT = anyOf(
  /\bwe can(?:'t| ?not) (?!tell|say|know|determine|confirm|verify)/,
  /(?:場合|とき|時)(?:は|に|、).{0,60}(?<!確認|判断|特定|回答)できません(?!でした)/,
);
