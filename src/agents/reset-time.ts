const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DAY_MS = 86_400_000;
/** A time that is this recent has only just passed, and does not mean the same time tomorrow. */
const JUST_PASSED_MS = 600_000;

const LEAD = String.raw`\b(?:resets?|retry|try again)`;
const SPAN = String.raw`(\d+(?:\.\d+)?) ?(ms|[dhms])(?:ays?|ours?|in(?:ute)?s?|ec(?:ond)?s?)?(?![a-z])`;
const AFTER = new RegExp(`${LEAD} (?:in|after) (?:${SPAN}[ ,]*)+`, 'i');
const AT = new RegExp(
  String.raw`${LEAD} (?:at |on )?(?:(?<weekday>${WEEKDAYS.join('|')})[a-z]*,? )?` +
    String.raw`(?:(?<month>${MONTHS.join('|')})[a-z]* (?<date>\d\d?)(?:st|nd|rd|th)?,? (?:\d{4},? )?)?(?:at )?` +
    String.raw`(?<hour>\d\d?)(?=:| ?[ap]m)(?::(?<minute>\d\d))?(?: ?(?<half>[ap]m))?(?: \((?<zone>[\w/+-]+)\))?`,
  'i',
);

/**
 * Reads when a limit ends from a CLI's message, such as "resets 11pm (Asia/Tokyo)", "try again at Jan 2nd, 2027
 * 3:05 PM" or "reset after 2h3m". A time with no zone is the machine's, where the CLI ran too.
 */
export function resetTimeIn(message: string, now: number): number | undefined {
  const text = message.normalize('NFKC').toLowerCase();
  const spans = [...(AFTER.exec(text)?.[0].matchAll(new RegExp(SPAN, 'g')) ?? [])];
  if (spans.length > 0)
    return Math.ceil(
      spans.reduce((at, [, count, unit = '']) => at + Number(count) * (UNITS[unit] ?? 0), now),
    );
  const time = AT.exec(text)?.groups;
  const at = time && nextTime(time, now - JUST_PASSED_MS);
  return at && at > now ? at : undefined;
}

function nextTime(time: Record<string, string | undefined>, from: number): number | undefined {
  const { weekday, month, date, hour, minute = 0, half, zone } = time;
  const offsetAt = offsetsOf(zone);
  if (!offsetAt) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  // The UTC fields of these dates hold what a clock in the zone shows.
  const first = new Date(from + offsetAt(from)).setUTCHours(hours, Number(minute), 0, 0);
  // No usage window is longer than a month.
  return Array.from({ length: 33 }, (_, days) => new Date(first + days * DAY_MS))
    .filter((day) => !weekday || WEEKDAYS[day.getUTCDay()] === weekday)
    .filter((day) => !month || (MONTHS[day.getUTCMonth()] === month && day.getUTCDate() === Number(date)))
    .map((day) => day.getTime() - offsetAt(day.getTime() - offsetAt(day.getTime())))
    .find((at) => at > from);
}

/** Gives how far a zone's clocks are ahead of UTC at any moment. Undefined for a zone that is not known. */
function offsetsOf(timeZone: string | undefined): ((at: number) => number) | undefined {
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    return (at) => {
      const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(at)) ?? [];
      return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
    };
  } catch {
    return undefined;
  }
}
