import { Weekday, WEEKDAYS } from '@faultline/plugin-chaos-common';
import { IANAZone } from 'luxon';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

export function minuteOfDay(time: string): number {
  const [hour, minute] = time.split(':').map(Number);
  return hour * 60 + minute;
}

/** Asking a zone is slow, and a calendar asks about the same few days thousands of times. */
const knownOffsets = new Map<string, number>();
const MAX_KNOWN_OFFSETS = 20_000;

function offsetAt(zone: IANAZone, midnight: number): number {
  const key = `${zone.name} ${midnight}`;
  if (!knownOffsets.has(key)) {
    if (knownOffsets.size >= MAX_KNOWN_OFFSETS) knownOffsets.clear();
    knownOffsets.set(key, zone.offset(midnight));
  }
  return knownOffsets.get(key)!;
}

function midnightBefore(instant: number): number {
  return Math.floor(instant / DAY_MS) * DAY_MS;
}

/** A date on the calendar of a time zone. */
export class LocalDay {
  /** The date, at midnight in UTC, where every day is as long as the next. */
  readonly date: Date;
  private offsets?: [number, number];

  private constructor(midnight: number, private readonly zone: IANAZone) {
    this.date = new Date(midnight);
  }

  static at(instant: number, timeZone: string): LocalDay {
    const zone = IANAZone.create(timeZone);
    const [before, after] = [0, DAY_MS].map(later =>
      offsetAt(zone, midnightBefore(instant) + later),
    );
    const offset = before === after ? before : zone.offset(instant);
    return new LocalDay(midnightBefore(instant + offset * MINUTE_MS), zone);
  }

  get weekday(): Weekday {
    return WEEKDAYS[(this.date.getUTCDay() + 6) % 7];
  }

  plus(days: number): LocalDay {
    return new LocalDay(this.date.getTime() + days * DAY_MS, this.zone);
  }

  /** When clocks show this time: first, if they show it twice, and as if unchanged, if they jump over it. */
  instantOf(minute: number): number {
    const midnight = this.date.getTime();
    const [before, after] = (this.offsets ??= [
      offsetAt(this.zone, midnight - DAY_MS),
      offsetAt(this.zone, midnight + 2 * DAY_MS),
    ]);
    const under = (offset: number): number =>
      midnight + (minute - offset) * MINUTE_MS;
    const holds = (offset: number): boolean =>
      this.zone.offset(under(offset)) === offset;
    return under(
      before !== after && !holds(before) && holds(after) ? after : before,
    );
  }
}
