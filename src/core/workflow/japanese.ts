import { ask, type Ask, widest } from './ask';
import * as words from './japanese-words';

const SENTENCE_END = /(?<=[。?!])\s*|:\s*|\s[-–—]\s|→(?!.*[るたいなのきう]か)/;
/** Where an earlier request ends and the next begins: 「実装して、…」「修正した上で…」「調べてまとめる」. */
const VERB_JOINT =
  /(?<=[一-龯ァ-ー])(?:して(?![いるあもおみくほ欲下良よ大問])|し(?=[、,一-龯ァ-ーA-Za-z])|した(?=上|うえ|後|あと))|(?<=[いっんべ][てで])(?=まとめ|[^ぁ-ん])/g;
/** Two nouns of work that share an object: 「APIの実装とテスト」. */
const NOUN_JOINT =
  /(?<=実装|追加|変更|更新|設定|移行|削除|修正|作成|構築|導入|開発|改修|対応|リファクタリング|調査|分析|比較|確認|洗い出し|検討|測定|計測|把握|特定) ?(?:と|・|、|&|\+|\/|および|及び)(?=[^のを]*$)/g;

/** Japanese puts the request last: the final predicate of each sentence decides, and then its object. */
export function readJapanese(text: string): Ask | undefined {
  const sentences = text.replace(/\s*\((?:[^()]|\([^()]*\))*\)/g, '').split(SENTENCE_END);
  return widest(sentences.map(readSentence));
}

function readSentence(sentence: string): Ask | undefined {
  const text = sentence.replace(/[。.!… ]+$/, '');
  const isPolite = words.POLITE_REQUEST.test(text);
  if (!isPolite && words.QUESTION.test(text)) return ask('question', text);
  const clause = withoutCourtesy(text.replace(/\?$/, ''));
  const last = readClause(clause);
  if (words.QUESTION_WORD.test(text) && (!last || last.rule === 'problem')) return ask('question', text);
  if (!last) return isPolite ? ask('change', clause) : undefined;
  // What is only wondered about is not asked for: 「移行して問題ないか調べる」.
  if (/[るたいなのきう]か/.test(clause) && last.workflow === 'research') return last;

  const earlier = widest(earlierClauses(clause).map(readClause));
  const handsBack =
    (last.rule === 'change' || last.evidence === 'まとめ') &&
    (words.VAGUE.test(clause) || words.HANDING_BACK.test(clause));
  if (earlier?.workflow === 'research' && handsBack) return earlier;
  if (earlier?.rule === 'tests' && /失敗|落ち/.test(clause)) return earlier;
  return widest([last, earlier]);
}

function withoutCourtesy(text: string): string {
  // The て of 「調べてください」 stays, so that the verb is still a whole word. 「調べといて」 is 「調べておいて」.
  const shorter = text
    .replace(/と(?=いて$|く$|きたい$)/, 'てお')
    .replace(/ど(?=いて$|く$|きたい$)/, 'でお')
    .replace(words.COURTESY, (ending) => (/^[てで](?!す$)/.test(ending) ? ending.charAt(0) : ''));
  // 「探して」 and 「見直し」 are words in themselves, unlike 「調査して」.
  if (shorter === text || !shorter || /(?:探|直|足|消|回|流|通|残|試|出|増や|卸)し(?:て|たい)?$/.test(text))
    return text;
  return withoutCourtesy(shorter.trimEnd());
}

function earlierClauses(text: string): string[] {
  const joints = [...text.matchAll(VERB_JOINT), ...text.matchAll(NOUN_JOINT)];
  return joints.slice(0, 4).map(({ index }) => text.slice(0, index));
}

function readClause(clause: string): Ask | undefined {
  const tryingOut = words.TRYING_OUT.exec(clause)?.[0] ?? words.TESTS.exec(clause)?.[0];
  if (tryingOut) return ask('tests', tryingOut);
  const research = words.RESEARCH.exec(clause)?.[0] ?? inquiryIn(clause);
  if (research) return ask(words.AT_RUN_TIME.test(clause) ? 'change' : 'investigate', research);
  const writing = words.WRITING.exec(clause)?.[0];
  if (writing) return ask(words.IN_CODE_FILE.test(clause) ? 'change' : 'documents', writing);

  const telling = words.TELLING.exec(clause)?.[0];
  const vague = words.VAGUE.exec(clause)?.[0];
  const verb = telling ?? vague ?? words.CHANGE.exec(clause)?.[0] ?? '';
  const rest = clause.slice(0, clause.length - verb.length).trimEnd();
  const object = readObject(rest, verb);
  if (telling)
    return object?.rule === 'documents' && /[にで]/.test(rest) ? object : ask('investigate', telling);
  if (object) return object;
  if (vague && words.FINDINGS.test(rest)) return ask('investigate', verb);
  // As a noun, a まとめ is a write-up; the verb may also mean to merge code.
  if (verb) return ask(verb === 'まとめ' ? 'documents' : 'change', verb);
  if (/ vs\.? |(?:方法|やり方|仕組み|理由|(?:対応|実装|移行|設計)方針)(?:について)?$/i.test(clause))
    return ask('investigate', clause);
  return words.PROBLEM.test(clause) ? ask('problem', clause) : undefined;
}

/** Research that the verb alone does not show: 「未使用コードの検出」, but not 「顔の検出」. */
function inquiryIn(clause: string): string | undefined {
  const gathering = words.GATHERING.exec(clause)?.[0];
  const verb = gathering ?? words.SETTLING.exec(clause)?.[0];
  const object = verb ? clause.slice(0, -verb.length) : '';
  if (words.FINDINGS.test(object) || (gathering && words.PROJECT.test(object))) return verb;
  return words.CHANGE.test(clause) || words.WRITING.test(clause)
    ? undefined
    : words.INDIRECT_QUESTION.exec(clause)?.[0];
}

function readObject(phrase: string, verb: string): Ask | undefined {
  const object = phrase
    .replace(/(?:作成|追加|修正|更新|実行|整備)(?:と|・|、|\/|および)$/, '')
    .replace(
      /\s?[をのも]?(?:新規|再|全て|すべて|一括|全面|毎回|一通り|[一-龯]{1,3}(?:的|確|潔|単|細|寧)に)?$/,
      '',
    );
  const tests = words.TESTS.exec(object)?.[0];
  if (tests)
    return /CI[でに]|Actions/.test(object) && /実行|回|走/.test(verb) ? undefined : ask('tests', tests);
  const document = words.DOCUMENT.exec(object)?.[0];
  if (document)
    return /実装|削除|デプロイ|実行|自動化/.test(verb) && !/readme|\.md|古い|不要/i.test(object)
      ? undefined
      : ask('documents', document);
  const place =
    words.IN_DOCUMENT.exec(phrase) ??
    /(readme[\w.]*|[\w./-]+\.md|ドキュメント|設計書|仕様書|手順書)(?:\s?(?:[がを]|最終|全体)|(?<=\.md) )/i.exec(
      phrase,
    );
  const content = place ? phrase.slice(place.index + place[0].length) + verb : '';
  // A Markdown file holds words about a feature, never the feature.
  const isProse = /\.md$/i.test(place?.[1] ?? '') || /(?:手順|方法|説明|使い方|例)[をの]/.test(content);
  if (place?.[1] && (isProse || !words.MACHINERY.test(content))) return ask('documents', place[1]);
  const topic = words.TESTS_AS_TOPIC.exec(phrase)?.[1];
  return topic && !words.MACHINERY.test(phrase.slice(phrase.indexOf(topic)).replace(/CI/g, '') + verb)
    ? ask('tests', topic)
    : undefined;
}
