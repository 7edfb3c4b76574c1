import { withShortNames } from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { formatTime } from './formatTime';

// Not after `=` or a quote, where it is a value to be copied.
const INSTANT =
  /(?<![\w="'/-])\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)/g;

/** The backend's sentences name people and times exactly. Here they get names, and the reader's own clock. */
export function inPlainWords(text: string): string {
  return withShortNames(text).replace(INSTANT, at =>
    DateTime.fromISO(at).isValid ? formatTime(at) : at,
  );
}
