import { digestOf } from '../plan/revision/digest';
import { withinTemplate } from './template';

/** GitHub's limits, in characters. */
export const BODY_LIMIT = 65_536;
export const TITLE_LIMIT = 256;
/** A part's two marks, with the blank lines around them. */
const MARKS_LENGTH = 100;
const SHORTEST_PART = 200;

/** A part of the description, which Junro rewrites until a person edits or deletes it. */
export interface Part {
  /** A card's id, or another plain word. */
  name: string;
  /** The most important come first, since the last are left out where there is no room. */
  lines: string[];
  /** It is never left out in favour of the others. */
  essential?: boolean;
}

export interface Body {
  body: string;
  /** The parts that have been written, now or before. */
  written: string[];
  /** Those that a person has edited, and that therefore stay as they are. */
  edited: string[];
}

const MARKED = /^<!-- junro ([a-z\d]+) (\S+) -->\n([^]*?)\n<!-- \/junro \1 -->$/gm;

const marked = (name: string, text: string): string =>
  `<!-- junro ${name} ${digestOf(text.trim())} -->\n\n${text}\n\n<!-- /junro ${name} -->`;

export function newBody(parts: Part[], template = ''): Body {
  const frame = template.slice(0, BODY_LIMIT / 2);
  const texts = fitted(parts, BODY_LIMIT - frame.length);
  const body = withinTemplate(frame, [...texts].map(([name, text]) => marked(name, text)).join('\n\n'));
  return { body, written: [...texts.keys()], edited: [] };
}

/** `current` with Junro's own parts brought up to date. All that a person wrote, changed or deleted stays so. */
export function updatedBody(current: string, parts: Part[], written: string[]): Body {
  const before = current.replace(/\r\n?/g, '\n');
  const found = [...before.matchAll(MARKED)].map(([whole, name = '', digest, text = '']) => ({
    whole,
    name,
    isEdited: digestOf(text.trim()) !== digest,
  }));
  const own = found.filter(({ isEdited }) => !isEdited);
  const isNew = (name: string): boolean => ![...written, ...found.map((each) => each.name)].includes(name);
  const wanted = parts.filter(({ name }) => isNew(name) || own.some((each) => each.name === name));
  const others = own.reduce((length, { whole }) => length - whole.length, before.length);
  const texts = fitted(wanted, BODY_LIMIT - others);

  const added = [...texts].flatMap(([name, text]) => (isNew(name) ? `\n\n${marked(name, text)}` : []));
  const last = found.at(-1)?.whole;
  const end = last ? before.lastIndexOf(last) + last.length : before.length;
  const rewritten = before.slice(0, end).replace(MARKED, (whole, name: string) => {
    const text = texts.get(name);
    return own.some((each) => each.whole === whole) ? (text ? marked(name, text) : '') : whole;
  });
  const body = (rewritten + added.join('') + before.slice(end)).trim();
  const edited = found.flatMap(({ name, isEdited }) => (isEdited ? name : []));
  if (body.length > BODY_LIMIT) return { body: current, written, edited };
  const dropped = own.flatMap(({ name }) => (texts.has(name) ? [] : name));
  const all = new Set([...written, ...found.map(({ name }) => name), ...texts.keys()]);
  return {
    body: body === before.trim() ? current : body,
    written: [...all].filter((name) => !dropped.includes(name)),
    edited,
  };
}

/** The parts' texts by name, in their order. Short parts leave their share of the room to long ones. */
function fitted(parts: Part[], room: number): Map<string, string> {
  const lengthOf = ({ lines }: Part): number => lines.join('\n').length;
  const essential = parts.filter((part) => part.essential);
  let left = essential.reduce((rest, part) => rest - lengthOf(part) - MARKS_LENGTH, room);
  const others = parts
    .filter((part) => !part.essential)
    .slice(0, Math.max(0, Math.floor(left / (SHORTEST_PART + MARKS_LENGTH))))
    .sort((a, b) => lengthOf(a) - lengthOf(b));
  const texts = new Map(essential.map((part) => [part, part.lines.join('\n')]));
  for (const [index, part] of others.entries()) {
    const text = within(part.lines, left / (others.length - index) - MARKS_LENGTH);
    texts.set(part, text);
    left -= text.length + MARKS_LENGTH;
  }
  return new Map(parts.flatMap((part) => (texts.has(part) ? [[part.name, texts.get(part) ?? '']] : [])));
}

/** Only whole lines are left out, so no code span is cut open. */
export function within(lines: string[], room: number): string {
  const whole = lines.join('\n');
  if (whole.length <= room) return whole;
  return `${whole.slice(0, Math.max(0, whole.lastIndexOf('\n', room - 3))).trimEnd()}\n\n…`;
}
