import { Config } from '@backstage/config';
import { configError, readStringMap } from '../http/configError';

/** Text as a PromQL string, with its quotes. JSON's escapes are a subset of PromQL's. */
export function promqlString(text: string): string {
  return JSON.stringify(text.toWellFormed());
}

/** Text as an RE2 pattern that matches only itself. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
}

/** A label's name in a query. One with a dot needs the quotes of Prometheus 3. */
export function promqlLabel(name: string): string {
  return /^[a-zA-Z_]\w*$/.test(name) ? name : promqlString(name);
}

/** A matcher for a label that has one of these values exactly. */
export function labelIn(label: string, values: string[]): string {
  const distinct = [...new Set(values)];
  return distinct.length === 1
    ? `${promqlLabel(label)}=${promqlString(distinct[0])}`
    : `${promqlLabel(label)}=~${promqlString(
        distinct.map(escapeRegex).join('|'),
      )}`;
}

function checkLabelName(config: Config, key: string, name: string): void {
  if (!/^[a-zA-Z_][\w.]*$/.test(name)) {
    throw configError(
      config,
      key,
      'must be a label name: letters, digits, dots and underscores',
    );
  }
}

export function readLabelName(config: Config, key: string): string | undefined {
  const name = config.getOptionalString(key);
  if (name !== undefined) checkLabelName(config, key, name);
  return name;
}

/** The section's `matchers`: labels with the values that they must have. */
export function readLabelValues(
  config: Config,
  key = 'matchers',
): Record<string, string> {
  const labels = readStringMap(config, key);
  for (const name of Object.keys(labels))
    checkLabelName(config, `${key}.${name}`, name);
  return labels;
}

/** The section's `matchers`, each as PromQL. */
export function readMatchers(config: Config): string[] {
  return Object.entries(readLabelValues(config)).map(([name, value]) =>
    labelIn(name, [value]),
  );
}
