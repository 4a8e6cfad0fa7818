const VERBS = new Set(
  `add adjust allow analyse analyze apply archive assemble audit automate backfill benchmark bootstrap build bump cache call change check choose
  clarify clean clone collect commit compare compile configure confirm connect consolidate convert copy cover create cut debug decide decouple define delete
  deploy deprecate design detect determine develop disable display do document download draft drop edit emit enable enforce enhance ensure establish
  evaluate expand explore export expose extend extract fetch finalise finalize find finish fix flip gather generate get handle harden hide hook identify
  implement import improve include init initialise initialize inject insert inspect install instrument integrate introduce inventory investigate
  launch link list load locate log look make map measure merge migrate mock modify monitor mount move open optimise optimize organize package parse
  pass perform persist pick pin plan polish populate port prepare profile protect prototype provide provision publish pull push put read rebuild record
  redesign reduce refactor register release remove rename render replace reproduce research reset resize resolve retire restore restructure return review rewrite rework
  roll rotate run save scaffold schedule secure seed select send serve set setup ship show simplify sketch split start store style submit support
  survey swap switch sync test track translate trigger tune turn understand unify update upgrade upload use validate verify wire wrap write`.split(
    /\s+/,
  ),
);

const ENGLISH_NOUN =
  /\b(?:set-?up|implementation|integration|migration|configuration|installation|creation|development|deployment|testing|tests|refactor(?:ing)?|cleanup|documentation)$/;
const JAPANESE =
  /(?:作成|実装|追加|修正|設定|構築|導入|定義|設計|調査|確認|更新|削除|変更|対応|移行|整備|整理|準備|検証|統合|連携|改善|最適化|選定|開発|生成|登録|分離|置換|実行|実施|公開|反映|調整|適用|拡張|見直し|洗い出し|[^文]化|テスト|セットアップ|インストール|デプロイ|リリース|リファクタ(?:リング)?|レビュー)(?:$|[、・と ])|(?:[うくぐすつぶむ]|(?<![あいれな]|でき)る|入れる|します|ましょう|ください)$/;

export const SEQUENCE_WORD =
  /^(?:(?:first|second|third|fourth|last)(?:ly)?,|(?:then|next|finally|after that|afterwards),?(?= )|(?:まずは?|最初に|次に|続いて|その後|それから|最後に)、?) ?/i;

/** Does the title ask for something to be done, rather than name a topic or state a fact? */
export function isAction(title: string): boolean {
  return title
    .slice(0, 200)
    .toLowerCase()
    .replace(/[(（][^()（）]*[)）]/g, '')
    .split(/[:：。]|\. | [-–—] /, 2)
    .some((part) => {
      const words = part.trim().replace(SEQUENCE_WORD, '');
      const verb = /^[a-z]+(?= |$)/.exec(words)?.[0] ?? '';
      const stem = verb.replace(/ing$/, '');
      return (
        [verb, stem, `${stem}e`, stem.slice(0, -1)]
          .slice(0, stem === verb ? 1 : 4)
          .some((form) => VERBS.has(form)) ||
        ENGLISH_NOUN.test(words) ||
        JAPANESE.test(words)
      );
    });
}

/** Does the title tell of work that was done: "Added tests", 「テストを追加しました」? */
export function isReport(title: string): boolean {
  const stem = /^([a-z]+)ed /i.exec(title)?.[1]?.toLowerCase();
  return stem ? VERBS.has(stem) || VERBS.has(`${stem}e`) : /(?:まし|[^ま]し)た。?$/.test(title);
}

export const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / (items.length || 1);
