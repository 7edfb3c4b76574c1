import { InputError } from '@backstage/errors';
import { DateTime, FixedOffsetZone, Info, Zone } from 'luxon';
import { quoted } from './Warnings';
import { zonesNamed } from './zones';

export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const CLOCK =
  /(?:^|[t\s,]+|(?<=\/\d{4}):)(?:at\s+)?(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt)?\s*(?:([+-]\d\d?):?(\d\d)?)?(?:\s*[[(]?(?!(?:am|pm)\b)([a-z][a-z\/_ -]+)[\])]?)?$/;
const YEAR_FIRST = /^(\d{4})([-/.]?)(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])\s?(\d\d?)\2\s?(\d{4}|\d\d)$/;
const DAY_THEN_NAME =
  /^(\d\d?)(?:st|nd|rd|th|\.)?[\s/-]*([a-z]{3,9})[\s.,/-]*(\d{4}|\d\d)$/;
const NAME_THEN_DAY =
  /^([a-z]{3,9})[\s./-]+(\d\d?)(?:st|nd|rd|th)?[\s,/-]+(\d{4}|\d\d)$/;
const YEAR_THEN_NAME = /^(\d{4})[\s/-]([a-z]{3,9})[\s/-](\d\d?)$/;
/** As `date` prints it: `Mon Dec 14 08:12:00 PST 2026`. */
const YEAR_AFTER_CLOCK = /^(.*[a-z]{3} +\d\d?) (\d\d:.*) (\d{4})$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/;
const MONTHS = Info.months('long', { locale: 'en' }).map(name =>
  name.toLowerCase(),
);
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;

const monthNamed = (name: string) =>
  MONTHS.findIndex(month => month.startsWith(name)) + 1;
const fullYear = (year: string) =>
  Number(year) + (year.length === 2 ? 2000 : 0);
const inOrder = (text: string) =>
  text.toLowerCase().replace(YEAR_AFTER_CLOCK, '$1 $3 $2');
const dateOf = (text: string) =>
  inOrder(text).replace(CLOCK, '').replace(WEEKDAY, '');

/** Reads the times of one file. Where day and month could be swapped, the file's other dates decide. */
export class TimestampReader {
  private readonly zone: Zone;
  private readonly seen = new Set<DateOrder>();

  constructor(timeZone = 'UTC', private readonly order?: DateOrder) {
    this.zone = Info.normalizeZone(timeZone);
    if (!this.zone.isValid) {
      throw new InputError(
        `The time zone ${quoted(
          timeZone,
        )} is unknown. Use a name such as Europe/Berlin.`,
      );
    }
  }

  /** To be shown every time in the file before any is read. */
  learnFrom(text: string): void {
    const [, first, , second] = YEAR_LAST.exec(dateOf(text)) ?? [];
    if (Number(first) > 12 && Number(second) <= 12) this.seen.add('day-first');
    if (Number(second) > 12 && Number(first) <= 12)
      this.seen.add('month-first');
  }

  /** ISO 8601 in UTC, or undefined if it is no time. Throws if it could be either of two days. */
  read(text: string, line: number): string | undefined {
    const time = this.fromNumber(text) ?? this.fromText(text, line);
    return time?.isValid && time.year >= 1990 && time.year < 2200
      ? new Date(time.toMillis()).toISOString()
      : undefined;
  }

  /** Why `read` gave nothing, as a clause. */
  whyNot(text: string): string {
    const zoneName = CLOCK.exec(inOrder(text))?.[9]?.trim() ?? '';
    return zonesNamed(zoneName).length > 1
      ? `${quoted(
          text,
        )} could be in several time zones. Say which with timeZone (--time-zone)`
      : `${quoted(text)} is not a time such as 2026-03-04 15:30`;
  }

  private fromNumber(text: string): DateTime | undefined {
    const value = Number(text.replace(',', '.'));
    if (/^\d{10}([.,]\d+)?$/.test(text))
      return DateTime.fromMillis(value * 1000);
    if (/^\d{13}(\d{3}){0,2}$/.test(text))
      return DateTime.fromMillis(Number(text.slice(0, 13)));
    if (!/^\d{5}([.,]\d+)?$/.test(text)) return undefined;
    // A spreadsheet's cell that has lost its date format.
    const ms = Math.round((value * DAY_MS) / 1000) * 1000;
    return DateTime.fromMillis(SPREADSHEET_EPOCH + ms, { zone: 'utc' }).setZone(
      this.zone,
      { keepLocalTime: true },
    );
  }

  private fromText(text: string, line: number): DateTime | undefined {
    if (/^\d{8}T\d{4}/.test(text))
      return DateTime.fromISO(text, { zone: this.zone });
    const date = this.readDate(text, line);
    if (!date) return undefined;
    const [
      ,
      hour = '0',
      minute = '0',
      second = '0',
      fraction = '0',
      half,
      utc,
      offsetHours,
      offsetMinutes = '0',
      zoneName,
    ] = CLOCK.exec(inOrder(text)) ?? [];
    const sign = offsetHours?.startsWith('-') ? -1 : 1;
    const offset = Number(offsetHours ?? 0) * 60 + sign * Number(offsetMinutes);
    const time = {
      year: fullYear(date[0]),
      month: Number(date[1]),
      day: Number(date[2]),
      hour: half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour),
      minute: Number(minute),
      second: Number(second),
      millisecond: Number(fraction.padEnd(3, '0').slice(0, 3)),
    };
    const inZone = (zone: Zone): DateTime =>
      DateTime.fromObject(time, { zone });
    if (utc || offsetHours) return inZone(FixedOffsetZone.instance(offset));
    const local = inZone(this.zone);
    if (!zoneName) return local;
    // The file's own zone tells which of several meanings is meant.
    const meanings = zonesNamed(zoneName.trim()).map(inZone);
    return meanings.length === 1
      ? meanings[0]
      : meanings.find(each => each.offset === local.offset);
  }

  private readDate(
    text: string,
    line: number,
  ): [year: string, month: string | number, day: string] | undefined {
    const date = dateOf(text);
    let parts = YEAR_FIRST.exec(date);
    if (parts) return [parts[1], parts[3], parts[4]];
    parts = DAY_THEN_NAME.exec(date);
    if (parts) return [parts[3], monthNamed(parts[2]), parts[1]];
    parts = YEAR_THEN_NAME.exec(date);
    if (parts) return [parts[1], monthNamed(parts[2]), parts[3]];
    parts = NAME_THEN_DAY.exec(date);
    if (parts) return [parts[3], monthNamed(parts[1]), parts[2]];
    parts = YEAR_LAST.exec(date);
    if (!parts) return undefined;
    const [, first, separator, second, year] = parts;
    const order =
      this.order ?? this.orderOf(Number(first), Number(second), separator);
    if (!order) {
      throw new InputError(
        `Line ${line}: ${quoted(
          text,
        )} could be day-first or month-first. Write dates as 2026-03-04, or set dateOrder (--date-order) to day-first or month-first.`,
      );
    }
    return order === 'day-first'
      ? [year, second, first]
      : [year, first, second];
  }

  private orderOf(
    first: number,
    second: number,
    separator: string,
  ): DateOrder | undefined {
    if (first > 12 || first === second) return 'day-first';
    if (second > 12) return 'month-first';
    if (this.seen.size === 1) return [...this.seen][0];
    // No locale writes the month first with dots.
    return separator === '.' && this.seen.size === 0 ? 'day-first' : undefined;
  }
}
