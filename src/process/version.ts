/** Pads each number, since a numeric collator would add ten milliseconds to the start of every command. */
const sortable = (version: string): string => version.replace(/\d+/g, (number) => number.padStart(12, '0'));

export const isOlder = (version: string, release: string): boolean => sortable(version) < sortable(release);
