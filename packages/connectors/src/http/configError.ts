import { Config } from '@backstage/config';
import { InputError } from '@backstage/errors';

/** The full path of a key. A `Config` tells its own place only in its error for a missing key. */
function configPath(config: Config, key: string): string {
  let section = '';
  try {
    config.get('absent');
  } catch (error) {
    section = /at '(.*)absent'/.exec(String(error))?.[1] ?? '';
  }
  return section + key;
}

/** A start-up error that names the field. It never shows the value, which may be a secret. */
export function configError(config: Config, key: string, rule: string): Error {
  return new InputError(
    `Invalid config at '${configPath(config, key)}': ${rule}`,
  );
}

export function readPositiveNumber(
  config: Config,
  key: string,
): number | undefined {
  const value = config.getOptionalNumber(key);
  if (value !== undefined && value <= 0)
    throw configError(config, key, 'must be above 0');
  return value;
}

/** A map of the user's own keys, which need not be valid configuration keys. */
export function readStringMap(
  config: Config,
  key: string,
): Record<string, string> {
  const entries = Object.entries(
    config.getOptionalConfig(key)?.get<object>() ?? {},
  );
  return Object.fromEntries(
    entries.map(([name, value]) => {
      if (typeof value === 'object')
        throw configError(config, `${key}.${name}`, 'must be text');
      return [name, String(value)];
    }),
  );
}

export function readChoice<T extends string>(
  config: Config,
  key: string,
  choices: readonly T[],
): T | undefined {
  const value = config.getOptionalString(key) as T | undefined;
  if (value !== undefined && !choices.includes(value)) {
    throw configError(config, key, `must be one of ${choices.join(', ')}`);
  }
  return value;
}
