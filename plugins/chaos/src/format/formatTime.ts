import { DateTime } from 'luxon';

/** In the reader's time zone, unless another is given. The year is named unless it is this one. */
export function formatTime(
  at: string,
  { zone, locale = 'en' }: { zone?: string; locale?: string } = {},
): string {
  const time = DateTime.fromISO(at, { zone, locale });
  const isThisYear = time.year === DateTime.local({ zone }).year;
  return time.toFormat(
    isThisYear ? 'ccc d LLL, HH:mm' : 'ccc d LLL yyyy, HH:mm',
  );
}
