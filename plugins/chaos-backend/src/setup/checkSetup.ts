import { Config } from '@backstage/config';
import { isoNow } from '@faultline/connectors';
import {
  Service,
  SetupGroup,
  SetupReport,
} from '@faultline/plugin-chaos-common';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { Settings } from '../platform/readSettings';
import { DrillContext } from '../preflight/DrillContext';
import { RankingFeature } from '../ranking/createRankingFeature';
import { askWith, isBlocker } from './ask';
import { exampleChecks } from './exampleChecks';
import { findExamples } from './findExamples';
import { portalChecks } from './portalChecks';
import { runnerChecks } from './runnerChecks';
import { safetyChecks } from './safetyChecks';
import { signalChecks } from './signalChecks';
import { silenceChecks } from './silenceChecks';
import { sourceChecks } from './sourceChecks';
import { telemetryChecks } from './telemetryChecks';

export interface SetupParts {
  context: Pick<
    DrillContext,
    'clock' | 'environments' | 'corrections' | 'safety'
  > & {
    settings: Settings;
  };
  ranking: Pick<RankingFeature, 'places' | 'statuses' | 'topology'>;
  config: Config;
}

async function siteChecks(
  configured: ConfiguredEnvironment,
  services: Service[],
  context: SetupParts['context'],
): Promise<Pick<SetupGroup, 'checks' | 'signals'>> {
  const { clock } = context;
  const { environment } = configured;
  const ask = askWith(clock);
  const own = await ask(
    {
      id: 'environment-answers',
      message: 'It does not answer.',
      remedy: `Start it, or correct chaos.environments.${environment.name}.`,
    },
    async signal => environment.checkSetup?.(signal) ?? [],
  );
  // Where nothing works, the later checks would only say the same.
  if (own.length > 0 && own.every(isBlocker)) return { checks: own };

  const [runners, { examples, checks: found }] = await Promise.all([
    runnerChecks(configured, ask),
    findExamples(environment, services, ask),
  ]);
  const [tried, { checks, signals }, silences, telemetry] = await Promise.all([
    exampleChecks(configured, examples),
    signalChecks(configured, examples, context, ask),
    silenceChecks(configured, examples, ask),
    telemetryChecks(configured, examples, new Date(clock.now()), ask),
  ]);
  return {
    checks: [
      ...own,
      ...found,
      ...runners,
      ...tried,
      ...checks,
      ...silences,
      ...telemetry,
    ],
    signals,
  };
}

/** Tests all that is configured, in the order in which it is set up. It changes nothing. */
export async function checkSetup({
  context,
  ranking,
  config,
}: SetupParts): Promise<SetupReport> {
  const checkedAt = isoNow(context.clock);
  // First, because it catches up with the catalog.
  await ranking.places();
  const services = (await ranking.topology()).services.filter(
    ({ entityRef }) => entityRef,
  );
  const environments = await Promise.all(
    [...context.environments].map(async ([name, configured]) => ({
      title: `Environment ${name}`,
      environment: name,
      ...(await siteChecks(configured, services, context)),
    })),
  );
  const groups: SetupGroup[] = [
    {
      title: 'Portal',
      checks: [
        ...portalChecks(context, config, services),
        ...(await safetyChecks(context.safety)),
      ],
    },
    { title: 'Sources', checks: sourceChecks(await ranking.statuses()) },
    ...environments,
  ];
  const [next] = groups.flatMap(({ title, checks }) =>
    checks.filter(isBlocker).map(check => ({ group: title, check })),
  );
  return { checkedAt, groups, next };
}
