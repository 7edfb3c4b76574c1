import { Cell } from '@faultline/plugin-chaos-common';
import { markTaken, Phrases, textOf, Word } from './Phrases';
import {
  DOING_WITHOUT,
  FAULT_WORDS,
  FaultWords,
  FILLER,
  PROFILE_WORDS,
} from './vocabulary';

const NEGATOR =
  'not|no|never|neither|nor|without|except|excluding|exclude|avoid(?:ing)?|skip|leave|spare|(?<=(?:anything|everything|all|dependency|dependencies|fault) )but(?! not )|other than|apart from|instead of|rather than';
/** Where what a "not" covers ends. */
const END =
  '(?:,|_|and|but|while|when|if|then|so|just|only|for|at|with|during|under|by)';
const ITEM = `(?:the )?(?:@+|${[
  ...FAULT_WORDS.map(({ pattern }) => pattern),
  ...PROFILE_WORDS.map(([pattern]) => pattern),
].join('|')})`;
const LAST = `(?= (?:$|${END} |or ))`;
const LIST = `(?:(?: , ${ITEM})*(?: (?:, )?(?:and|or) ${ITEM})+${LAST}|(?: , @+)+${LAST})`;
/** The first word may be any, as in "not at peak". A list goes on over its commas. */
const NEGATED = `(?!${DOING_WITHOUT})(?:${NEGATOR})(?: (?!, )\\S+(?: (?!${END} )\\S+)*${LIST}?)?`;
const HANDS_OFF =
  '(?:(?:must|should|may|can) (?:not|never) be|(?:is|are) not to be) (?:touched|affected|hit|faulted|drilled|tested)|(?:is|are) off limits|(?:must |should )?(?:stays?|be left) (?:untouched|alone)';
/** The services come before their "not". */
const SPARED = `@+(?: (?:and|or) (?:the )?@+)* (?:${HANDS_OFF})`;

/** What one "not" covers. */
export interface Exclusion {
  words: string;
  services: string[];
  faults: FaultWords[];
  profiles: Cell['profile'][];
  /** Whether it has words besides these. */
  hasMore: boolean;
}

/** Takes each "not" with all that it covers, so that none of that is read as a wish. */
export function takeExclusions(phrases: Phrases): Exclusion[] {
  const scopes = phrases.find(`${SPARED}|${NEGATED}`).map(({ words }) => words);
  return scopes.map(scope => {
    const understood = new Set<Word>();
    const has = (pattern: string): boolean => {
      const words = phrases
        .find(pattern)
        .flatMap(found => found.words)
        .filter(word => scope.includes(word) && !understood.has(word));
      for (const word of words) understood.add(word);
      return words.length > 0;
    };
    const faults = FAULT_WORDS.filter(({ pattern }) => has(pattern));
    const profiles = PROFILE_WORDS.filter(([pattern]) => has(pattern));
    has(HANDS_OFF);
    has(`${NEGATOR}|@+|,|or|alone|touch(?:ing)?|out`);
    const exclusion = {
      words: textOf(scope),
      services: scope.flatMap(word => word.service ?? []),
      faults,
      profiles: profiles.map(([, profile]) => profile),
      hasMore: scope.some(
        word => !understood.has(word) && !FILLER.has(word.shown),
      ),
    };
    markTaken(scope);
    return exclusion;
  });
}
