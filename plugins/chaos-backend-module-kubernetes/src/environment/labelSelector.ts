import type { V1LabelSelector } from '@kubernetes/client-node';

export interface Requirement {
  key: string;
  /** `In`, `NotIn`, `Exists` or `DoesNotExist`. */
  operator: string;
  values?: string[];
}

type Labels = Record<string, string>;

const MAX_SELECTOR_LENGTH = 2000;
const NAME = '[A-Za-z0-9](?:[-\\w.]{0,61}[A-Za-z0-9])?';
const DNS_LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
const KEY = new RegExp(`^(?:${DNS_LABEL}(?:\\.${DNS_LABEL})*/)?${NAME}$`);
const VALUE = new RegExp(`^${NAME}$`);
const COMMA_OUTSIDE_PARENTHESES = /,(?![^()]*\))/;

function readTerm(term: string): Requirement {
  const set = /^(\S+)\s+(in|notin)\s*\((.*)\)$/s.exec(term);
  if (set) {
    const values = set[3].split(',').map(value => value.trim());
    return { key: set[1], operator: set[2] === 'in' ? 'In' : 'NotIn', values };
  }
  const equality = /^([^\s!=]+)\s*(!=|==?)\s*(.*)$/s.exec(term);
  if (equality) {
    const [, key, sign, value] = equality;
    return { key, operator: sign === '!=' ? 'NotIn' : 'In', values: [value] };
  }
  return term.startsWith('!')
    ? { key: term.slice(1).trim(), operator: 'DoesNotExist' }
    : { key: term, operator: 'Exists' };
}

/** Reads kubectl's selector syntax. Throws on whatever it cannot take exactly, and never drops a term. */
export function parseSelector(text: string): Requirement[] {
  if (text.trim() === '') throw new Error('it is empty');
  if (text.length > MAX_SELECTOR_LENGTH)
    throw new Error(`it is longer than ${MAX_SELECTOR_LENGTH} characters`);
  const requirements = text.split(COMMA_OUTSIDE_PARENTHESES).map(term => {
    const requirement = readTerm(term.trim());
    const { key, values = [] } = requirement;
    if (!KEY.test(key) || !values.every(value => VALUE.test(value)))
      throw new Error(`${JSON.stringify(term.trim())} is not a valid term`);
    return requirement;
  });
  if (!requirements.some(({ operator }) => /^(In|Exists)$/.test(operator)))
    throw new Error('it only excludes, so it would match every other workload');
  return requirements;
}

export function meetsAll(
  requirements: Requirement[],
  labels: Labels = {},
): boolean {
  return requirements.every(({ key, operator, values = [] }) => {
    const exists = Object.hasOwn(labels, key);
    const isListed = exists && values.includes(labels[key]);
    return {
      In: isListed,
      NotIn: !isListed,
      Exists: exists,
      DoesNotExist: !exists,
    }[operator];
  });
}

/** For the selectors in Kubernetes objects. A missing one selects nothing, an empty one everything. */
export function selects(
  selector: V1LabelSelector | undefined,
  labels: Labels | undefined,
): boolean {
  if (!selector) return false;
  const equalities = Object.entries(selector.matchLabels ?? {}).map(
    ([key, value]) => ({ key, operator: 'In', values: [value] }),
  );
  return meetsAll(
    [...equalities, ...(selector.matchExpressions ?? [])],
    labels,
  );
}
