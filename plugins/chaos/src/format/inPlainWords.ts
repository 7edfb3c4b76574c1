import { DateTime } from 'luxon';
import { formatTime } from './formatTime';
import { shortName } from './words';

// Not after `=` or a quote, where it is a value to be copied.
const PERSON_OR_GROUP = /(?<![\w="'/-])(?:user|group):[\w.-]+\/[\w.-]*\w/g;
const INSTANT =
  /(?<![\w="'/-])\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)/g;

/** The backend's sentences name people and times exactly. Here they get names, and the reader's own clock. */
export function inPlainWords(text: string): string {
  return text
    .replace(PERSON_OR_GROUP, shortName)
    .replace(INSTANT, at =>
      DateTime.fromISO(at).isValid ? formatTime(at) : at,
    );
}
