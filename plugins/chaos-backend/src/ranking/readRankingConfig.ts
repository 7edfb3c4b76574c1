import { Config, readDurationFromConfig } from '@backstage/config';
import { InputError } from '@backstage/errors';
import {
  configError,
  readChoice,
  readPositiveNumber,
  readStringMap,
} from '@faultline/connectors';
import { completeSettings, RankingSettings } from '@faultline/core';
import { RANKING_MODELS, RankingModel } from '@faultline/plugin-chaos-common';
import { durationToMilliseconds, HumanDuration } from '@backstage/types';
import { messageOf } from '../platform/messageOf';

export interface RankingConfig {
  model: RankingModel;
  refreshInterval: HumanDuration;
  aliases: Record<string, string>;
  minCallFrequency: number;
  incidentDays: number;
  settings: RankingSettings;
}

const SECTION = 'chaos.ranking';

function readSettings(config: Config): RankingSettings {
  const number = (key: string): number | undefined =>
    config.getOptionalNumber(`${SECTION}.${key}`);
  const settings = {
    asyncWeight: number('asyncWeight'),
    alpha: number('chaosrank.alpha'),
    beta: number('chaosrank.beta'),
    decayLambda: number('chaosrank.decayLambda'),
    burstWindowMinutes: number('chaosrank.burstWindowMinutes'),
    minCallFrequency: number('chaosrank.minCallFrequency'),
  };
  try {
    return completeSettings(settings);
  } catch (error) {
    throw new InputError(`Invalid config at '${SECTION}': ${messageOf(error)}`);
  }
}

function readInterval(config: Config): HumanDuration {
  const key = `${SECTION}.refreshInterval`;
  if (!config.has(key)) return { minutes: 5 };
  const interval = readDurationFromConfig(config, { key });
  if (durationToMilliseconds(interval) < 1000)
    throw configError(config, key, 'must be a second or more');
  return interval;
}

export function readRankingConfig(config: Config): RankingConfig {
  return {
    model:
      readChoice(config, `${SECTION}.model`, RANKING_MODELS) ?? 'faultline',
    refreshInterval: readInterval(config),
    aliases: readStringMap(config, `${SECTION}.aliases`),
    minCallFrequency:
      readPositiveNumber(config, `${SECTION}.minCallFrequency`) ?? 1,
    incidentDays: readPositiveNumber(config, `${SECTION}.incidentDays`) ?? 90,
    settings: readSettings(config),
  };
}
