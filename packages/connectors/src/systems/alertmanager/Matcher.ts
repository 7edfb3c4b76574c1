import { escapeRegex, promqlString } from '../../promql/promql';

export type Labels = Record<string, string>;

/** As Alertmanager takes it. An empty value matches where the label is absent. */
export interface Matcher {
  name: string;
  value: string;
  isRegex: boolean;
}

const POD_SUFFIX = '[a-z0-9]{5}';

/** A pattern for this pod and for any that its ReplicaSet starts in its place. */
export function siblingsPattern(pod: string): string {
  return escapeRegex(pod.slice(0, -5)) + POD_SUFFIX;
}

/** Our patterns are only lists of escaped names and `siblingsPattern`s, so none that a server holds has to be run. */
export function matches(
  { name, value, isRegex }: Matcher,
  labels: Labels,
): boolean {
  const actual = labels[name] ?? '';
  if (!isRegex) return actual === value;
  const patterns = [escapeRegex(actual)];
  if (/[a-z0-9]{5}$/.test(actual)) patterns.push(siblingsPattern(actual));
  return patterns.some(pattern => `|${value}|`.includes(`|${pattern}|`));
}

export function describeMatchers(matchers: Matcher[]): string {
  const written = matchers.map(
    ({ name, value, isRegex }) =>
      `${name}${isRegex ? '=~' : '='}${promqlString(value)}`,
  );
  return `{${written.join(', ')}}`;
}

/** Those of these labels that are present. */
export function only(labels: Labels, names: string[]): Labels {
  return Object.fromEntries(
    names.filter(name => labels[name]).map(name => [name, labels[name]]),
  );
}

/** Whether `labels` has all of `part`. */
export function includes(labels: Labels, part: Labels): boolean {
  return Object.entries(part).every(([name, value]) => labels[name] === value);
}
