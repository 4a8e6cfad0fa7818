/** In the order in which GitHub looks. */
const FOLDERS = ['.github/', '', 'docs/'];
const ALONE = /^pull_request_template(\.(md|markdown|txt))?$/i;
const IN_FOLDER = /^pull_request_template\/[^/]+\.(md|markdown|txt)$/i;

/** Which of a repository's files is its pull request template. Of a folder of several, GitHub uses none unasked. */
export function templateAmong(paths: string[]): string | undefined {
  const named = (name: RegExp): string[] =>
    FOLDERS.flatMap((folder) =>
      paths.filter((path) => path.toLowerCase().startsWith(folder) && name.test(path.slice(folder.length))),
    );
  const several = named(IN_FOLDER);
  return named(ALONE)[0] ?? (several.length === 1 ? several[0] : undefined);
}

const HIDDEN = /<!--[^]*?-->|^(```|~~~)[^]*?^\1/gm;
const HEADING = /^(?:#{1,6}\s.*|\*\*.*\*\*:?[ \t]*)$/gm;
/** The surest come first, since "Breaking changes" may stand above "Summary". */
const ASKS_WHAT = [/descri|summary|概要|説明/i, /what(?! type| kind)|changes|内容/i];
const BOX = /^\s*[-*+] \[[ x]\]/im;

/** Puts `text` at the end of the template's section that asks what has changed, or else above it. Nothing is ticked. */
export function withinTemplate(template: string, text: string): string {
  const whole = template.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const visible = whole.replace(HIDDEN, (hidden) => hidden.replace(/./g, ' '));
  const headings = [...visible.matchAll(HEADING)];
  const sections = headings.flatMap(({ 0: heading, index }, number) => {
    const end = headings[number + 1]?.index ?? whole.length;
    return BOX.test(visible.slice(index, end)) ? [] : { heading, end };
  });
  const at = ASKS_WHAT.flatMap((words) => sections.filter(({ heading }) => words.test(heading)))[0]?.end ?? 0;
  return [whole.slice(0, at).trim(), text, whole.slice(at).trim()].filter(Boolean).join('\n\n');
}
