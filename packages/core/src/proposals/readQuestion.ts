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
const LINK = '(?: (?!and\\b|for\\b)[a-z]+){0,5}? ';
const DELAYS: FaultType[] = ['latency', 'store-latency'];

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

function spaced(text: string): string {
  return ` ${text.replace(/[^\p{L}\p{N}%.]+|\.(?!\d)/gu, ' ').trim()} `;
}

/** Numbers and signs as the patterns expect them. */
function spelled(question: string): string {
  return question
    .toLocaleLowerCase('en-US')
    .replace(/(?<=\d)[,'_\u00a0\u202f](?=\d{3}(?!\d))/g, '')
    .replace(/(?<=\d),(?=\d)/g, '.')
    .replace(/<=?|≤/g, ' under ')
    .replace(/>=?|≥/g, ' over ')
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
function takeTerms(phrases: Phrases): Pick<Wishes, 'hypothesis' | 'rps'> {
  const hypothesis: Wishes['hypothesis'] = {};
  let rps: number | undefined;
  const shareOf = (percent: number): number =>
    Number((percent / 100).toPrecision(12));
  const setSuccess = (_: string, percent: string): void => {
    hypothesis.minSuccessRate = shareOf(Number(percent));
  };
  phrases.take(`(?:success|availability)${LINK}${PERCENT}`, setSuccess);
  phrases.take(
    `${PERCENT}(?: of(?: \\w+){1,2})? (?:success|succeed|availab)`,
    setSuccess,
  );
  phrases.take(
    `(?:errors?|failures?)(?: rate)?(?: \\w+)? (?:under|below|at most|less than) ${PERCENT}`,
    (_, percent) => setSuccess(_, `${100 - Number(percent)}`),
  );
  phrases.take(`p(95|99)${LINK}${TIME}`, (_, tail, amount, unit) => {
    hypothesis[tail === '95' ? 'maxP95Ms' : 'maxP99Ms'] = toMs(amount, unit);
  });
  phrases.take(
    `${NUMBER} ?(?:[rq]ps\\b|(?:(?:req\\w*|calls?) )?(?:per|a|each) (sec|min)\\w*)`,
    (_, amount, unit) => {
      rps = Number(amount) / (unit === 'min' ? 60 : 1);
    },
  );
  return { hypothesis, rps };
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
    [`(?:for|during|over|lasting) (?:about )?${TIME}`, 'durationSeconds'],
    [`${TIME}(?: of)? jitter`, 'jitterMs'],
    [`jitter (?:of )?${TIME}`, 'jitterMs'],
    [`every ${TIME}`, 'intervalSeconds'],
    [`${TIME} apart`, 'intervalSeconds'],
  ];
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

/** What English keywords in a question ask for. */
export function readQuestion(question: string, known: string[]): Wishes {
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
      if (spelling) words = words.replaceAll(` ${spelling} `, ' _ ');
      return spelling;
    });
  // "503s" are errors, and no time.
  const phrases = new Phrases(words.replace(/ (429|50\d)s /g, ' $1 '));
  const terms = takeTerms(phrases);
  const faults =
    FAULT_WORDS.find(([pattern]) => pattern.test(phrases.words))?.[1] ??
    (/\d ?(ms|milli)/.test(phrases.words) ? DELAYS : []);
  return {
    faults,
    services: known.filter(id => named.includes(id)),
    profile: PROFILE_WORDS.find(([pattern]) => pattern.test(words))?.[1],
    ...terms,
    ...takeParameters(phrases, faults[0] === 'latency'),
  };
}
