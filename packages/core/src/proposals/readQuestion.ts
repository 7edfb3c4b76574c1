import { Cell, FaultType } from '@faultline/plugin-chaos-common';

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
  [/\b(error|5xx|50\d\b(?! ?(ms|%|r))|fails? some)/, ['http-error']],
  [
    /\b(kill|crash|dies?\b|restart|evict|los(es?|t) a)/,
    ['pod-kill', 'container-kill', 'partition'],
  ],
  [
    /\b(partition|unreachable|cut off|disconnect|isolat|network)/,
    ['partition', 'store-unreachable'],
  ],
  [
    /\b(down|outage|unavailable|offline|fail|goes away|br(eak|oken))/,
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

const TIME =
  /(\bfor (?:about )?)?(\d+(?:\.\d+)?) ?(ms|milliseconds?|s|secs?|seconds?|mins?|minutes?)\b/g;

export interface Wishes {
  /** Empty if the words name none. */
  faults: FaultType[];
  /** The services that it names, in the order in which they are known. */
  services: string[];
  profile?: Cell['profile'];
  /** By the names of the faults' parameters. Those that a fault does not have are ignored. */
  parameters: Record<string, number>;
}

function spaced(text: string): string {
  return ` ${text.replace(/[^\p{L}\p{N}%.]+|\.(?!\d)/gu, ' ').trim()} `;
}

function parametersIn(words: string): Record<string, number> {
  const parameters: Record<string, number> = {};
  for (const [, lasting, amount, unit] of words.matchAll(TIME)) {
    const ms =
      Number(amount) *
      (/^(ms|milli)/.test(unit) ? 1 : 1000) *
      (unit.startsWith('min') ? 60 : 1);
    if (lasting) parameters.durationSeconds = Math.round(ms / 1000);
    else parameters.latencyMs = Math.round(ms);
  }
  const numbers: [RegExp, string[]][] = [
    [
      /(\d+) ?(?:%|percent)/,
      ['percent', 'lossPercent', 'loadPercent', 'percentOfLimit'],
    ],
    [/\b(429|50\d)s?\b(?! ?(?:ms|%|milli|r))/, ['status']],
    [/(\d+) times\b/, ['times']],
    [/(\d+) cores?\b/, ['cores']],
    [/(\d+) ?mb\b/, ['megabytes']],
  ];
  for (const [pattern, names] of numbers) {
    const value = pattern.exec(words)?.[1];
    if (value) for (const name of names) parameters[name] = Number(value);
  }
  return parameters;
}

/** What English keywords in a question ask for. */
export function readQuestion(question: string, known: string[]): Wishes {
  let words = spaced(question.toLocaleLowerCase('en-US'));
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
  return {
    faults: FAULT_WORDS.find(([pattern]) => pattern.test(words))?.[1] ?? [],
    services: known.filter(id => named.includes(id)),
    profile: PROFILE_WORDS.find(([pattern]) => pattern.test(words))?.[1],
    parameters: parametersIn(words),
  };
}
