import { Cell, FaultType, Hypothesis } from '@faultline/plugin-chaos-common';

/** The first that matches counts. Each lists its faults from the closest to the farthest. */
const FAULT_WORDS: [RegExp, FaultType[]][] = [
  [/\bquota/, ['llm-quota-exhausted']],
  [/\b(rate.?limit|throttl)/, ['llm-rate-limit', 'http-error']],
  [/\b(malformed|garb(age|led)|truncated)/, ['llm-malformed-reply']],
  [/\bdeadlock/, ['workflow-deadlock']],
  [/\bpool\b/, ['connection-pool-exhausted', 'connection-timeout']],
  [/\b(dns|resolv)/, ['dns-failure']],
  [/\b(packet|lossy|flaky network)/, ['packet-loss']],
  [/\b(cpu|processor|noisy neighbou?r)/, ['cpu-stress']],
  [/\b(memory|oom|ram\b|leak)/, ['memory-pressure']],
  [/\b(disk|volume)/, ['disk-fill']],
  [
    /\b(time[sd]?.?out|hang|hung|stuck|freez|unresponsive|(stops?|not|never) (answer|respond))/,
    ['connection-timeout', 'pod-failure'],
  ],
  [
    /\b(slow|latenc|delay|lag(s|gy|ging)?\b|sluggish|takes)/,
    ['latency', 'store-latency'],
  ],
  [
    /\b(error|5xx|50\d\b(?! ?(ms|milli|mb|%|sec|s\b))|fails? some)/,
    ['http-error'],
  ],
  [
    /\b(kill|crash|dies?\b|restart|evict|los(es?|t) a)/,
    ['pod-kill', 'container-kill', 'partition'],
  ],
  [
    /\b(partition|unreachable|cut off|disconnect|isolat|network)/,
    ['partition', 'store-unreachable'],
  ],
  [
    /\b(down|outage|unavailable|offline|fail|goes away|lost\b|br(eak|oken))/,
    ['pod-failure', 'pod-kill', 'partition'],
  ],
];

const PROFILE_WORDS: [RegExp, Cell['profile']][] = [
  [/\b(adversarial|worst (moment|time|case))/, 'adversarial'],
  [
    /\b(peak|spike|surge|rush|burst|black friday|sale\b|(heavy|high) (load|traffic))/,
    'spike',
  ],
  [/\b(sawtooth|ramp|(rising|growing) (load|traffic))/, 'sawtooth'],
  [/\b(steady|(normal|usual) (load|traffic))/, 'steady'],
];

const NUMBER = '(\\d+(?:\\.\\d+)?)';
const TIME = `${NUMBER} ?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hours?)\\b`;
const PERCENT = `${NUMBER} ?(?:%|percent\\b)`;
/** Such as "stays at or under", between a figure's name and its limit. */
const LINK =
  '(?: (?:of|for) _+| (?!(?:and|but|for|with|when|while|if|despite|during)\\b)[a-z]+){0,5}? ';
const FLOOR = '(?:at least|above|over|more than)';
const CEILING = '(?:under|below|within|at most|less than)';
const LATENCY = '(?:latency|latencies|response times?)';
const BOUNDS: Record<string, 'maxP95Ms' | 'maxP99Ms' | undefined> = {
  p95: 'maxP95Ms',
  p99: 'maxP99Ms',
};
const WAIT = `(?:after ${TIME}|${TIME} later)`;
const DELAYS: FaultType[] = ['latency', 'store-latency'];

/** What stands in the words for the service that is asked about. Any other is `_`. */
const OWN = '__';
const AUXILIARY = '(?:does|do|will|would|can|could)';
const FILLER = `(?: (?:${AUXILIARY}|still|also|then|starts?|to|gets?|go|become|be|returns?))*`;
const SYMPTOM = '(?:fail(?:s|ing)?|breaks?|tim(?:es?|ing) out|errors?)';
const ASKED_SYMPTOM = `(?:${SYMPTOM}|hang|crash|down|slow(?:er| down)?|unavailable)`;
const anyOf = (symptom: string): string =>
  `${FILLER} ${symptom}(?: (?:or|and) ${symptom})*(?= )(?! to )`;
/** What may come of a fault, such as "does it get slow" or "checkout times out". */
const CONSEQUENCE = new RegExp(
  [
    // "Will payment errors hurt?" names a fault.
    `(?:${AUXILIARY}(?: the| our)? (?:${OWN}|_(?! errors)|it|we|requests|calls)|is ${OWN})${anyOf(
      ASKED_SYMPTOM,
    )}`,
    `(?:${OWN}|we)${anyOf(SYMPTOM)}`,
  ]
    .map(pattern => `(?<= )${pattern}`)
    .join('|'),
  'g',
);

/** By pattern, the parameters that its number sets. */
const COUNTS: [string, string[]][] = [
  [PERCENT, ['percent', 'lossPercent', 'loadPercent', 'percentOfLimit']],
  ['(\\d+) times\\b', ['times']],
  ['(\\d+) cores?\\b', ['cores']],
  ['(\\d+) ?mb\\b', ['megabytes']],
  ['(4\\d\\d|5\\d\\d)s?\\b', ['status']],
];

export interface Wishes {
  /** Empty if the words name none. */
  faults: FaultType[];
  /** Its only words for a fault may instead say what comes of another. */
  isConsequence: boolean;
  /** The services that it names, in the order in which they are known. */
  services: string[];
  profile?: Cell['profile'];
  /** By the names of the faults' parameters. One number may be meant for any of several. */
  parameters: Record<string, number>;
  hypothesis: Partial<Hypothesis>;
  rps?: number;
  /** The words of each number, with the parameters that it was taken for: none, if it was not understood. */
  numbers: { words: string; parameters: string[] }[];
}

/** Words between single spaces. Each break in a sentence is a comma, which no pattern crosses. */
function spaced(text: string): string {
  const words = text
    .replace(/[,;?!]|\.(?=\s|$)/g, ' , ')
    .replace(/[^\p{L}\p{N}%.,]+|\.(?!\d)/gu, ' ')
    .replace(/ +/g, ' ');
  return ` ${words.trim()} `;
}

/** Numbers and signs as the patterns expect them. */
function spelled(question: string): string {
  return question
    .toLocaleLowerCase('en-US')
    .replace(/(?<=\d)[,'_\u00a0\u202f](?=\d{3}(?!\d))/g, '')
    .replace(/(?<=\d),(?=\d)/g, '.')
    .replace(/<=?|≤/g, ' under ')
    .replace(/>=?|≥/g, ' over ')
    .replace(/, *(?=(at least|at most|under|below|above|within)\b)/g, ' ')
    .replace(/([\d.]+)th percentile/g, 'p$1')
    .replace(/\/ ?s(ec(ond)?)?\b/g, ' per second');
}

function toMs(amount: string, unit: string): number {
  if (/^(ms|milli)/.test(unit)) return Math.round(Number(amount));
  const seconds = { s: 1, m: 60, h: 3600 }[unit[0]]!;
  return Math.round(Number(amount) * seconds * 1000);
}

/** Words from which each number is taken once, by the first pattern that fits it. */
class Phrases {
  constructor(public words: string) {}

  take(pattern: string, use: (...groups: string[]) => void): void {
    this.words = this.words.replace(
      new RegExp(`(?<= )${pattern}`, 'g'),
      (...groups) => {
        use(...groups);
        return '_';
      },
    );
  }
}

/** Read first, so that "p99 latency under 800 ms" asks for no delay. */
function takeTerms(
  phrases: Phrases,
): Pick<Wishes, 'hypothesis' | 'rps' | 'numbers'> {
  const numbers: Wishes['numbers'] = [];
  const hypothesis: Wishes['hypothesis'] = {};
  let rps: number | undefined;
  const shareOf = (percent: number): number =>
    Number((percent / 100).toPrecision(12));
  const setSuccess = (_: string, percent: string): void => {
    hypothesis.minSuccessRate = shareOf(Number(percent));
  };
  const success = `(?:success|availability)${LINK}`;
  const share = `${PERCENT}(?! (?:of )?(?:errors?|failures?|packet|loss|cpu|memory)\\b)`;
  // From the surest to the loosest, since a fault's share may stand on either side.
  for (const pattern of [
    `${success}${FLOOR} ${share}`,
    `${PERCENT}(?: of(?: \\w+){1,2})? (?:success|succeed|availab)`,
    `${success}${share}`,
  ])
    phrases.take(pattern, setSuccess);
  phrases.take(
    `(?:errors?|failures?)(?: rate)?(?: \\w+)? (?:under|below|at most|less than) ${PERCENT}`,
    (_, percent) => setSuccess(_, `${100 - Number(percent)}`),
  );
  const setBound = (
    words: string,
    figure: string,
    amount: string,
    unit: string,
  ): void => {
    const name = BOUNDS[figure];
    if (name && !(name in hypothesis)) hypothesis[name] = toMs(amount, unit);
    else numbers.push({ words, parameters: [] });
  };
  phrases.take(`(?:${LATENCY} (?:at )?)?(p\\d[\\d.]*)${LINK}${TIME}`, setBound);
  phrases.take(`(median|mean|average)${LINK}${CEILING} ${TIME}`, setBound);
  phrases.take(
    `(?:${LATENCY}|respon(?:ds?|ses?)|answers?)${LINK}${CEILING} ${TIME}`,
    (words, amount, unit) => setBound(words, 'p99', amount, unit),
  );
  phrases.take(
    `${NUMBER} ?(?:[rq]ps\\b|(?:(?:req\\w*|calls?) )?(?:per|a|each) (sec|min)\\w*)`,
    (_, amount, unit) => {
      rps = Number(amount) / (unit === 'min' ? 60 : 1);
    },
  );
  return { hypothesis, rps, numbers };
}

/** A time is a delay only in a question about one, and then only the first that nothing marks otherwise. */
function takeParameters(
  phrases: Phrases,
  isDelay: boolean,
): Pick<Wishes, 'parameters' | 'numbers'> {
  const parameters: Wishes['parameters'] = {};
  const numbers: Wishes['numbers'] = [];
  const set = (words: string, names: string[], value: number): void => {
    const free = names.filter(name => !(name in parameters));
    for (const name of free) parameters[name] = Math.round(value);
    numbers.push({ words, parameters: free });
  };
  const setTime =
    (nameOf: () => string) =>
    (words: string, amount: string, unit: string): void => {
      const name = nameOf();
      set(words, [name], toMs(amount, unit) / (name.endsWith('Ms') ? 1 : 1000));
    };
  const marked: [string, string][] = [
    // Elsewhere "over" may be "more than", as in "takes over 2 s".
    [
      `(?:for|during|lasting|(?<=^ )over) (?:about |${FLOOR} |${CEILING} )?${TIME}`,
      'durationSeconds',
    ],
    [`${TIME}(?: of)? jitter`, 'jitterMs'],
    [`jitter (?:of )?${TIME}`, 'jitterMs'],
    [`every ${TIME}`, 'intervalSeconds'],
    [`${TIME} apart`, 'intervalSeconds'],
  ];
  // When something happens is neither a delay nor a duration, unless it is the answer that comes late.
  phrases.take(
    `(?<!(?:answers?|responds?|replies) )(?:${WAIT}|within ${TIME})`,
    words => set(words, [], 0),
  );
  for (const [pattern, name] of marked)
    phrases.take(
      pattern,
      setTime(() => name),
    );
  phrases.take(
    TIME,
    setTime(() =>
      isDelay && !('latencyMs' in parameters) ? 'latencyMs' : 'durationSeconds',
    ),
  );
  for (const [pattern, names] of COUNTS)
    phrases.take(pattern, (words, value) => set(words, names, Number(value)));
  phrases.take('(?![45]xx)\\d\\S*(?: [a-z]+)?', words => set(words, [], 0));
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

function faultsIn(words: string): FaultType[] | undefined {
  return (
    FAULT_WORDS.find(([pattern]) => pattern.test(words))?.[1] ??
    (/\d ?(ms|milli)/.test(words) ? DELAYS : undefined)
  );
}

/** What English keywords in a question about `service` ask for. */
export function readQuestion(
  question: string,
  service: string,
  known: string[],
): Wishes {
  let words = spaced(spelled(question));
  // Longer names first, and each is taken out: "cart store" names no cart, and "rate-limiter" no fault.
  const named = [...known]
    .sort((a, b) => b.length - a.length)
    .filter(id => {
      const name = spaced(id)
        .trim()
        .replace(/(?<=\w{3})s$/, '');
      const spelling = [name, `${name}s`].find(form =>
        words.includes(` ${form} `),
      );
      if (spelling)
        words = words.replaceAll(
          ` ${spelling} `,
          ` ${id === service ? OWN : '_'} `,
        );
      return spelling;
    });
  // "503s" are errors, and no time.
  const phrases = new Phrases(words.replace(/ (429|50\d)s /g, ' $1 '));
  const terms = takeTerms(phrases);
  const causes = faultsIn(phrases.words.replace(CONSEQUENCE, '_'));
  const faults = causes ?? faultsIn(phrases.words) ?? [];
  const { parameters, numbers } = takeParameters(
    phrases,
    faults[0] === 'latency',
  );
  return {
    faults,
    isConsequence: !causes && faults.length > 0,
    services: known.filter(id => named.includes(id)),
    profile: PROFILE_WORDS.find(([pattern]) => pattern.test(words))?.[1],
    ...terms,
    parameters,
    numbers: [...terms.numbers, ...numbers],
  };
}
