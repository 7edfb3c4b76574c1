import { Cell, FaultType } from '@faultline/plugin-chaos-common';

export interface FaultWords {
  pattern: string;
  /** From the closest to the farthest. */
  faults: FaultType[];
  /** Those that only resemble what the words say. */
  standIns?: FaultType[];
  /** Words that say the same beside these, such as "full" beside "disk". */
  companions?: string;
  status?: number;
}

const ING = '(?:e|e?s|e?d|ing)?';
/** "Can we cope without the ledger?" asks for its loss, and does not spare it. */
export const DOING_WITHOUT = `(?:(?<=(?:surviv|work|cop|liv|function|operat|manag)${ING} )without|(?<=there (?:is |was |were )?)no)(?= (?:the |our |its )?@ )`;
const SPIKE = '(?: (?:spikes?|bursts?))?';
const USED_UP = `full|fill${ING}(?: up)?|exhaust(?:${ING}|ion)|(?:runs? |running |ran )?out|pressure|stress${ING}|high|usage|max${ING}|saturat(?:${ING}|ion)|hit${ING}|reach${ING}|us${ING}`;
export const SLOW: FaultWords = {
  pattern: `slow(?:${ING}|er|ly|ness)(?: (?:@+ |it )?down)?|slowdowns?|latenc(?:y|ies)${SPIKE}|delay${ING}|lag(?:s|gy|ging)?|sluggish|takes? (?:too )?long(?:er)?|tak${ING}(?= (?:[a-z]+ )?\\d)`,
  faults: ['latency', 'store-latency'],
  companions:
    'network|extra|additional|more|longer|respon(?:ds?|ding|ses?)|answers?|repl(?:y|ies)|high',
};

/** The first that a question has counts. */
export const FAULT_WORDS: FaultWords[] = [
  { pattern: 'quotas?', faults: ['llm-quota-exhausted'], companions: USED_UP },
  {
    pattern: `rate ?limit${ING}|(?<!cpu (?:is |gets )?)throttl${ING}`,
    faults: ['llm-rate-limit', 'http-error'],
    companions: 'errors?',
    status: 429,
  },
  {
    pattern: 'malformed|garbage|garbled|truncated',
    faults: ['llm-malformed-reply'],
    companions: 'repl(?:y|ies)|responses?|json',
  },
  { pattern: `deadlock${ING}`, faults: ['workflow-deadlock'] },
  {
    pattern: '(?:connection )?pool',
    faults: ['connection-pool-exhausted', 'connection-timeout'],
    standIns: ['connection-timeout'],
    companions: USED_UP,
  },
  {
    pattern: `dns|resolv${ING}|name resolution`,
    faults: ['dns-failure'],
    companions: `down|outage|lookups?|resolution|br(?:eaks?|oken)`,
  },
  {
    pattern: 'packets?|lossy|flaky network',
    faults: ['packet-loss'],
    companions: 'network|los(?:s|t|es?|ing)|drop(?:s|ped|ping)?',
  },
  {
    pattern: `(?:cpu|processor)(?: load)?${SPIKE}|noisy neighbou?r`,
    faults: ['cpu-stress'],
    companions: `${USED_UP}|throttl${ING}|burn${ING}|hog|starv${ING}`,
  },
  {
    pattern: `(?:memory|ram)${SPIKE}|oom(?: ?kill${ING})?|leak${ING}`,
    faults: ['memory-pressure'],
    companions: `${USED_UP}|limit`,
  },
  {
    pattern: '(?:disk|(?<!(?:high|traffic|request) )volume)s?',
    faults: ['disk-fill'],
    companions: `${USED_UP}|space`,
  },
  {
    pattern: `tim${ING} ?outs?|hang${ING}|hung|stuck|freez${ING}|frozen|unresponsive`,
    faults: ['connection-timeout', 'pod-failure'],
    standIns: ['pod-failure'],
    companions: 'network|connections?',
  },
  SLOW,
  {
    pattern: `error${ING}${SPIKE}|5xx|(?:429|50[0-4])(?! (?:ms|milli\\w*|mb|%|sec\\w*|s) )|fail${ING}(?= (?:some|(?:for |on )?[\\d.]+ ?(?:%|percent)))|(?<=(?:%|percent) (?:(?:of|the|to|requests|calls|@+) )*)fail${ING}`,
    faults: ['http-error'],
    companions: `http|status|code|rate|throw${ING}|respon(?:ds?|ding|ses?)|answers?|some`,
  },
  {
    pattern: `kill${ING}|crash${ING}|dies?|died|restart${ING}|evict(?:${ING}|ion)|los(?:es?|t|ing)(?= (?:an?|one|1) (?:\\S+ )?(?:pod|replica|instance))`,
    faults: ['pod-kill', 'container-kill', 'partition'],
    standIns: ['partition'],
  },
  {
    pattern: `partition${ING}|unreachable|cut(?:s|ting)?(?: @+)? off|disconnect${ING}|isolat${ING}|block${ING}|blackhol${ING}|network`,
    faults: ['partition', 'store-unreachable'],
    companions: 'down|outage|connections?|completely',
  },
  {
    pattern: `(?:tak${ING} (?:@+ )?)?(?:down|offline)|outages?|unavailable|fail(?:${ING}|ures?)|goes away|${DOING_WITHOUT}|los(?:es?|t|ing)|br(?:eaks?|oken)`,
    faults: ['pod-failure', 'pod-kill', 'partition'],
    standIns: ['pod-kill'],
    companions: 'completely|entirely',
  },
];

const LOAD = '(?:load|traffic)';
export const PROFILE_WORDS: [string, Cell['profile']][] = [
  ['adversarial|worst (?:moment|time|case)', 'adversarial'],
  [
    `(?:peaks?|spik(?:es?|y)|surges?|rush|burst[sy]?)(?: hours?)?|black friday|sale|(?:heavy|high) ${LOAD}`,
    'spike',
  ],
  [`sawtooth|ramp${ING}(?: up)?|(?:rising|growing) ${LOAD}`, 'sawtooth'],
  [`steady|(?:normal|usual|constant) ${LOAD}`, 'steady'],
];

/** Words that ask for nothing by themselves. A word that could change an experiment does not belong here. */
export const FILLER = new Set(
  `a about add added adding adds also an and any anything are around as at be become becomes been being between both but by
  call calling calls can cause chaos check could cope dependency did do does drill during else experiment fault for from get gets
  getting give go goes going handle happen happens has have having hi how i if in inject injected instance into introduce
  is it its itself just keep keeps let like load make makes me my need of on our please pod profile put replica request requests
  return returning returns roughly run see send service should show simulate so something start starts stay stays still suddenly sure
  survive survives test thanks that the then there this to traffic try under us verify want was we were what when whether
  while will with would you`.split(/\s+/),
);
