import { Cell, FaultType, Hypothesis } from '@faultline/plugin-chaos-common';
import { markTaken, OTHER, OWN, Phrases, Word } from './Phrases';
import { Exclusion, takeExclusions } from './takeExclusions';
import { Quantity, takeParameters, takeTerms } from './takeNumbers';
import {
  FAULT_WORDS,
  FaultWords,
  FILLER,
  PROFILE_WORDS,
  SLOW,
} from './vocabulary';

const AUXILIARY = '(?:does|do|will|would|can|could)';
const LEAD = `(?: (?:${AUXILIARY}|still|also|then|starts?|to|gets?|go|become|be|returns?))*`;
const SYMPTOM = '(?:fail(?:s|ing)?|breaks?|tim(?:es?|ing) out|errors?)';
const ASKED_SYMPTOM = `(?:${SYMPTOM}|hang|crash|down|slow(?:er| down)?|unavailable)`;
const anyOf = (symptom: string): string =>
  `${LEAD} ${symptom}(?: (?:or|and) ${symptom})*(?! to )`;
/** What may come of a fault, such as "does it get slow" or "we time out". */
const CONSEQUENCE = [
  // "Will billing errors hurt?" names a fault.
  `(?:${AUXILIARY}(?: the| our)? (?:${OWN}|${OTHER}(?! errors)|it|we|requests|calls)|is ${OWN})${anyOf(
    ASKED_SYMPTOM,
  )}`,
  `(?:${OWN}|we)${anyOf(SYMPTOM)}`,
].join('|');
const BREAKS = ',|if|when|while|but';
const FAILS = 'fail(?:s|ed|ing|ures?)?';

export interface Wishes {
  /** Empty if the words name none. */
  faults: FaultType[];
  /** Those of them that only resemble what was asked for. */
  standIns: FaultType[];
  /** Its only words for a fault may instead say what comes of another. */
  isConsequence: boolean;
  /** The services that it names, the nearest to the fault's words first. */
  services: string[];
  /** Those of them that the fault may be meant for. */
  targets: string[];
  /** It asks for a fault on a dependency, and does not say which. */
  anyDependency: boolean;
  profile?: Cell['profile'];
  excluded: {
    services: string[];
    faults: FaultType[];
    profiles: Cell['profile'][];
  };
  /** By the names of the faults' parameters. One number may be meant for any of several. */
  parameters: Record<string, number>;
  hypothesis: Partial<Hypothesis>;
  rps?: number;
  numbers: Quantity[];
  /** Every word that is neither in the above nor filler. */
  unread: string[];
}

/** The fault's words, with whatever is only said to come of it taken away. */
function findFault(phrases: Phrases): {
  asked?: FaultWords;
  words: Word[];
  isConsequence: boolean;
} {
  const consequences = phrases.find(CONSEQUENCE).flatMap(({ words }) => words);
  const placesOf = (pattern: string, except: Word[]): Word[] =>
    phrases
      .find(pattern)
      .flatMap(({ words }) =>
        words.some(word => !word.service && except.includes(word)) ? [] : words,
      );
  const first = (
    except: Word[],
  ): { asked: FaultWords; words: Word[] } | undefined =>
    [...FAULT_WORDS, { ...SLOW, pattern: '[\\d.]+ ?(?:ms|milliseconds?)' }]
      .map(asked => ({ asked, words: placesOf(asked.pattern, except) }))
      .find(({ words }) => words.length > 0);
  const cause = first(consequences);
  if (cause) phrases.take(CONSEQUENCE);
  const found = cause ?? first([]);
  return { words: [], ...found, isConsequence: !cause && !!found };
}

/** The words between the breaks on either side of these. */
function clausesWith(phrases: Phrases, some: Word[], breaks: string): Word[] {
  const word = `(?!(?:${breaks}) )\\S+`;
  return phrases
    .find(`${word}(?: ${word})*`)
    .flatMap(({ words }) =>
      words.some(each => some.includes(each)) ? words : [],
    );
}

function servicesAround(
  phrases: Phrases,
  fault: Word[],
): Pick<Wishes, 'services' | 'targets'> {
  const { words } = phrases;
  const distance = (word: Word): number =>
    Math.min(
      words.length,
      ...fault.map(each => Math.abs(words.indexOf(each) - words.indexOf(word))),
    );
  const namesIn = (some: Word[]): string[] => [
    ...new Set(
      some
        .filter(({ shown }) => shown === OWN || shown === OTHER)
        .sort((a, b) => distance(a) - distance(b))
        .map(word => word.service!),
    ),
  ];
  const services = namesIn(words);
  const beside = namesIn(clausesWith(phrases, fault, BREAKS));
  return { services, targets: beside.length > 0 ? beside : services };
}

/** Sorts what each "not" covers into what is ruled out, and what cannot be told. */
function applyExclusions(wishes: Wishes, exclusions: Exclusion[]): void {
  const { excluded, faults: asked } = wishes;
  const hadTarget = wishes.targets.length > 0;
  for (const { words, services, faults, profiles, hasMore } of exclusions) {
    if (/^(no|without)( any)? jitter$/.test(words)) {
      wishes.parameters.jitterMs = 0;
      continue;
    }
    const others = faults.filter(each => each.faults !== asked);
    const isAsked = others.length < faults.length;
    // "Don't kill billing, slow it down" rules out the kill, and not billing.
    const namesTarget =
      others.length > 0 && !isAsked && !hadTarget && asked.length > 0;
    if (namesTarget) {
      wishes.services.push(...services);
      wishes.targets.push(...services);
    } else excluded.services.push(...services);
    excluded.faults.push(
      ...others.flatMap(each =>
        each.faults.filter((type, at) => at === 0 || !asked.includes(type)),
      ),
    );
    excluded.profiles.push(...profiles);
    const isEmpty = services.length + faults.length + profiles.length === 0;
    if (hasMore || isEmpty || (isAsked && services.length === 0))
      wishes.unread.push(words);
  }
}

/** What English keywords in a question about `service` ask for, and which of its words they leave. */
export function readQuestion(
  question: string,
  service: string,
  known: string[],
): Wishes {
  const phrases = new Phrases(question, service, known);
  const anyDependency = phrases.find('dependenc(?:y|ies)').length > 0;
  const exclusions = takeExclusions(phrases);
  const terms = takeTerms(phrases);
  const { asked, words, isConsequence } = findFault(phrases);
  const around = servicesAround(phrases, words);
  // A step has one target, and any other dependency is told by its name.
  const joined = phrases.find(
    `(?<!between )(?:${OWN} (?:and|or) ${OTHER}|${OTHER} (?:and|or) ${OWN}(?= $| (?:are|for|both) ))`,
  );
  const { parameters, numbers } = takeParameters(
    phrases,
    asked?.faults === SLOW.faults,
  );
  const near = clausesWith(phrases, words, `${BREAKS}|and|or|then`);
  markTaken(words);
  const [pattern, profile] =
    PROFILE_WORDS.find(([each]) => phrases.find(each).length > 0) ?? [];
  if (pattern) phrases.take(pattern);
  for (const found of phrases.find(`${asked?.companions ?? FAILS}|${FAILS}`))
    markTaken(found.words.filter(word => near.includes(word)));
  phrases.take('at the same time|meanwhile');
  const wishes: Wishes = {
    faults: asked?.faults ?? [],
    standIns: asked?.standIns ?? [],
    isConsequence,
    ...around,
    anyDependency,
    profile,
    excluded: { services: [], faults: [], profiles: [] },
    ...terms,
    parameters: {
      ...(asked?.status && { status: asked.status }),
      ...parameters,
    },
    numbers: [...terms.numbers, ...numbers],
    unread: [...phrases.left(FILLER), ...joined.map(() => `and ${service}`)],
  };
  applyExclusions(wishes, exclusions);
  return wishes;
}
