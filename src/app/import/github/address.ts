import type { Card } from '../../../core/board/card';
import type { Repository } from '../../../github/repository';

export type IssueAddress = Repository & { number: number };
export type LabelAddress = Repository & { label: string };

const SOURCE = 'github:';
const NAME = /^(?!\.+$)[\w.-]+$/;

/** A host's issues are one source, in which each has the key `owner/name#12`. */
export const sourceOf = (host: string): string => `${SOURCE}${host}`;
export const keyOf = ({ owner, name, number }: Omit<IssueAddress, 'host'>): string =>
  `${owner}/${name}#${number}`;

/** The issue that an imported task stands for, if it is one. */
export function issueOf({ source, key }: { source: string; key: string }): IssueAddress | undefined {
  const [, owner, name, number] = /^([\w.-]+)\/([\w.-]+)#(\d+)$/.exec(key) ?? [];
  if (!source.startsWith(SOURCE) || !owner || !name) return undefined;
  return { host: source.slice(SOURCE.length), owner, name, number: Number(number) };
}

export const isIssueCard = ({ origin }: Card): boolean => origin.kind === 'import' && !!issueOf(origin);

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Pasted text may come in angle brackets, with a full stop, or with a full-width number. */
const tidy = (text: string): string =>
  text
    .trim()
    .replace(/^<(.*)>$/, '$1')
    .replace(/(?<=\/issues\/)[\d０-９]+[.,。]?$/i, (number) => String(parseInt(number.normalize('NFKC'))));

/** Whether the text is meant as a web address, and not as a path. Browsers may show one without its scheme. */
export const isAddress = (text: string): boolean =>
  /^(?:https?:\/\/|[\w-]+(?:\.[\w-]+)+\/[^/]+\/[^/]+\/(?:issues|labels|pull)\b)/i.test(tidy(text));

/** Reads the address of an issue, of a label, or of a list of issues that is filtered by one label. */
export function readAddress(text: string): IssueAddress | LabelAddress | undefined {
  try {
    return addressIn(new URL(tidy(text).replace(/^(?!https?:\/\/)/i, 'https://')));
  } catch {
    return undefined;
  }
}

function addressIn({ host, pathname, searchParams }: URL): IssueAddress | LabelAddress | undefined {
  const [owner = '', name = '', page = '', ...rest] = pathname.split('/').filter(Boolean);
  if (!NAME.test(owner) || !NAME.test(name)) return undefined;
  const place = { host: host.replace(/^www\.(?=github\.com$)/, ''), owner, name };
  const item = decodeURIComponent(rest.join('/'));
  if (sameName(page, 'labels')) return item ? { ...place, label: item } : undefined;
  if (!sameName(page, 'issues')) return undefined;
  if (item) return /^0*[1-9]\d{0,9}$/.test(item) ? { ...place, number: Number(item) } : undefined;
  // Any further filter would be ignored, and more would be imported than the page shows.
  const filter = (searchParams.get('q') ?? '').replace(/(?<!\S)(?:is:issue|(?:is|state):open)(?!\S)/gi, '');
  const [, quoted, bare] = /^label:(?:"([^"]+)"|([^\s",]+))$/i.exec(filter.trim()) ?? [];
  const label = quoted ?? bare;
  return label ? { ...place, label } : undefined;
}
