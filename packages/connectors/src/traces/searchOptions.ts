import { Config } from '@backstage/config';
import { readPositiveNumber } from '../http/configError';

export interface SearchOptions {
  lookbackMinutes: number;
  tracesPerService: number;
  /** Without it, every service that the server lists. */
  services?: string[];
}

export function readLookbackMinutes(config: Config): number {
  return readPositiveNumber(config, 'lookbackMinutes') ?? 60;
}

export function readSearchOptions(
  config: Config,
  usualTracesPerService: number,
): SearchOptions {
  return {
    lookbackMinutes: readLookbackMinutes(config),
    tracesPerService: Math.ceil(
      readPositiveNumber(config, 'tracesPerService') ?? usualTracesPerService,
    ),
    services: config.getOptionalStringArray('services'),
  };
}

/** An empty answer is a failed read, so that a restarted or idle server does not erase the known edges. */
export function nothingFound(
  label: string,
  what: string,
  lookbackMinutes: number,
): Error {
  return new Error(
    `${label} has no ${what} from the last ${lookbackMinutes} minutes. Send some traffic, check that it is being recorded, or raise lookbackMinutes.`,
  );
}
