import { Hypothesis } from '@faultline/plugin-chaos-common';
import { Phrases } from './Phrases';
import { spelled } from './spelled';

const NUMBER = '(\\d+(?:\\.\\d+)?)';
const TIME = `${NUMBER} ?(ms|millis|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hours?)\\b`;
const PERCENT = `${NUMBER} ?(?:%|percent\\b)`;
const RATE = `${NUMBER} ?(?:[rqt]p([sm])|(?:(?:req(?:uest)?s?|calls?) )?(?:per|an?|each) (sec(?:ond)?|min(?:ute)?|hour))`;
const FLOOR = '(?:at least|above|over|more than)';
const CEILING = '(?:under|below|within|at most|less than)';
const LATENCY = '(?:latency|latencies|response times?)';
/** Such as "stays at or under", between a figure's name and its limit. */
const LINK = `(?: (?:(?:of|for) @+|${LATENCY}|${CEILING}|rate|stays?|staying|remains?|is|be|of|at|or|still|should|must|does|to))* `;
const REPLICAS =
  '(?:of )?(?:the |its |our )?(?:@+ )?(?:pod|replica|instance)s?';
const BOUNDS: Record<string, 'maxP95Ms' | 'maxP99Ms' | undefined> = {
  p95: 'maxP95Ms',
  p99: 'maxP99Ms',
};
const WAIT = `(?:after ${TIME}|${TIME} later)`;

/** By pattern, the parameters that its number sets, and by what it is multiplied. */
const COUNTS: [string, string[], number][] = [
  [
    `${PERCENT}(?: of the time)?`,
    ['percent', 'lossPercent', 'loadPercent', 'percentOfLimit'],
    1,
  ],
  ['(\\d+) times', ['times'], 1],
  ['(\\d+) cores?', ['cores'], 1],
  [`${NUMBER} ?mi?b`, ['megabytes'], 1],
  [`${NUMBER} ?gi?b`, ['megabytes'], 1024],
  ['([45]\\d\\d)', ['status'], 1],
];

/** The words of a number, with the parameters that it was taken for: none, if it sets nothing. */
export interface Quantity {
  words: string;
  parameters: string[];
}

const secondsIn = (unit: string): number =>
  ({ s: 1, m: 60, h: 3600 }[unit[0]]!);
const exact = (value: number): number => Number(value.toPrecision(12));

function toMs(amount: string, unit: string): number {
  return exact(
    Number(amount) * (/^(ms|milli)/.test(unit) ? 1 : secondsIn(unit) * 1000),
  );
}

/** The objective and the rate. They are read first, so that "p99 latency under 800 ms" asks for no delay. */
export function takeTerms(phrases: Phrases): {
  hypothesis: Partial<Hypothesis>;
  rps?: number;
  numbers: Quantity[];
} {
  const numbers: Quantity[] = [];
  const terms: Partial<Hypothesis> & { rps?: number } = {};
  const set = (
    words: string,
    name: keyof typeof terms | undefined,
    value: number,
  ): void => {
    if (name && !(name in terms)) terms[name] = exact(value);
    else numbers.push({ words, parameters: [] });
  };
  const setSuccess = (words: string, percent: string | number): void =>
    set(words, 'minSuccessRate', Number(percent) / 100);
  const success = `(?:success|availability)${LINK}`;
  const share = `${PERCENT}(?! (?:of )?(?:errors?|failures?|packet|loss|cpu|memory)\\b)`;
  // From the surest to the loosest, since a fault's share may stand on either side.
  for (const pattern of [
    `${success}${FLOOR} ${share}`,
    `(?:${FLOOR} )?${PERCENT}(?: of(?: the| our)? (?:requests|calls))?(?: should| must| still)? (?:success(?:ful| rate)?|succeed(?:s|ing)?|availab(?:le|ility))`,
    `(?:success|availability)(?: rate)?(?: of| at| is| stays)? ${share}`,
  ])
    phrases.take(pattern, setSuccess);
  for (const pattern of [
    `(?:errors?|failures?)${LINK}${CEILING} ${PERCENT}`,
    `${CEILING} ${PERCENT} (?:errors|failures)`,
  ])
    phrases.take(pattern, (words, percent) =>
      setSuccess(words, 100 - Number(percent)),
    );
  const setBound = (
    words: string,
    figure: string,
    amount: string,
    unit: string,
  ): void => set(words, BOUNDS[figure], toMs(amount, unit));
  phrases.take(`(?:${LATENCY} (?:at )?)?(p\\d[\\d.]*)${LINK}${TIME}`, setBound);
  phrases.take(`(median|mean|average)${LINK}${CEILING} ${TIME}`, setBound);
  phrases.take(
    `(?:${LATENCY}|respon(?:ds?|ses?)|answers?)${LINK}${CEILING} ${TIME}`,
    (words, amount, unit) => setBound(words, 'p99', amount, unit),
  );
  // What a dependency lets through is not the load.
  phrases.take(`(?<=(?:limit|throttl)\\w*(?: @+| us)? )to ${RATE}`, words =>
    set(words, undefined, 0),
  );
  phrases.take(`(?:at most )?${RATE}`, (words, amount, letter, unit) =>
    set(words, 'rps', Number(amount) / secondsIn(letter ?? unit)),
  );
  const { rps, ...hypothesis } = terms;
  return { hypothesis, rps, numbers };
}

/** A time is a delay only in a question about one, and then only the first that nothing marks otherwise. */
export function takeParameters(
  phrases: Phrases,
  isDelay: boolean,
): { parameters: Record<string, number>; numbers: Quantity[] } {
  const parameters: Record<string, number> = {};
  const numbers: Quantity[] = [];
  const set = (words: string, names: string[], value: number): void => {
    const free = names.filter(name => !(name in parameters));
    for (const name of free) parameters[name] = value;
    numbers.push({ words, parameters: free });
  };
  const takeTime = (pattern: string, nameOf: (ms: number) => string): void => {
    phrases.take(pattern, (words, amount, unit) => {
      const ms = toMs(amount, unit);
      const name = nameOf(ms);
      set(words, [name], ms / (name.endsWith('Ms') ? 1 : 1000));
    });
  };
  const wantsDelay = (): boolean => isDelay && !('latencyMs' in parameters);
  takeTime(`retry after(?: of)? ${TIME}`, () => 'retryAfterSeconds');
  // When something happens is neither a delay nor a duration, unless it is the answer that comes late.
  phrases.take(
    `(?<!(?:answers?|responds?|replies) )(?:${WAIT}|within ${TIME})`,
    words => set(words, [], 0),
  );
  // The constraints set how many replicas are hit, and only a kill is sure to hit one.
  phrases.take(`(?:an?|a single|one|1) ${REPLICAS}`, words =>
    numbers.push({ words, parameters: ['times'] }),
  );
  phrases.take(`(?:[\\d.]+ ?(?:%|percent)?) ${REPLICAS}`, words =>
    set(words, [], 0),
  );
  takeTime(
    `(?<!jitter (?:of )?)${TIME}(?: of)? jitter(?! (?:of )?\\d)`,
    () => 'jitterMs',
  );
  takeTime(`jitter (?:of )?${TIME}`, () => 'jitterMs');
  takeTime(`every ${TIME}`, () => 'intervalSeconds');
  takeTime(`${TIME} duration(?! (?:of )?\\d)`, () => 'durationSeconds');
  takeTime(`${TIME} apart`, () => 'intervalSeconds');
  takeTime(`(?:by|takes?) (?:${FLOOR} )?${TIME}`, () => 'latencyMs');
  takeTime(
    `${TIME}(?= (?:of )?(?:extra |added |@+ )?(?:latency|delay|lag|slower) )`,
    () => 'latencyMs',
  );
  takeTime(`for ${NUMBER} ?(ms|milliseconds?)`, () => 'latencyMs');
  // Elsewhere "over" may be "more than", as in "latency over 2 s".
  takeTime(
    `(?:for|during|lasting|duration(?: of)?|(?<=^ )over) (?:about |${FLOOR} |${CEILING} )?${TIME}(?: long)?`,
    () => 'durationSeconds',
  );
  // No fault lasts under a second, and nobody waits a minute for an answer.
  takeTime(`(?:over |after |at most )?${TIME}(?: long)?`, ms =>
    ms < 1000 || (wantsDelay() && ms < 60_000)
      ? 'latencyMs'
      : 'durationSeconds',
  );
  for (const [pattern, names, factor] of COUNTS)
    phrases.take(pattern, (words, value) =>
      set(words, names, Number(value) * factor),
    );
  // A fault without a share hits them all.
  phrases.take(
    '(?:all|every)(?: of)?(?: the| its| our)? (?:requests?|calls?)',
    () => {
      parameters.percent ??= 100;
    },
  );
  return { parameters, numbers };
}

/** The wait with which a clause opens, such as "after 10 s", and the rest of it. */
export function splitWait(clause: string): { seconds: number; rest: string } {
  const match = new RegExp(`^[\\s,]*${WAIT}`).exec(spelled(clause));
  if (!match) return { seconds: 0, rest: clause };
  const [amount, unit] = match.slice(1).filter(Boolean);
  return {
    seconds: Math.round(toMs(amount, unit) / 1000),
    rest: match.input.slice(match[0].length),
  };
}
