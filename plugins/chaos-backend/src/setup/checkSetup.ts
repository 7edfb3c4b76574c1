import { Config } from '@backstage/config';
import {
  Service,
  SetupCheck,
  SetupGroup,
  SetupReport,
} from '@faultline/plugin-chaos-common';
import { RankingFeature } from '../ranking';
import { Settings } from '../settings/readSettings';
import { Site, Sites } from '../sites/Site';
import { Clock, isoNow } from '../time/Clock';
import { askWith, isBlocker } from './ask';
import { exampleChecks } from './exampleChecks';
import { findExamples } from './findExamples';
import { portalChecks } from './portalChecks';
import { runnerChecks } from './runnerChecks';
import { sourceChecks } from './sourceChecks';
import { telemetryChecks } from './telemetryChecks';

export interface SetupParts {
  context: { clock: Clock; settings: Settings; sites: Sites };
  ranking: Pick<RankingFeature, 'places' | 'statuses' | 'topology'>;
  config: Config;
}

async function siteChecks(
  site: Site,
  services: Service[],
  { clock, settings }: SetupParts['context'],
): Promise<SetupCheck[]> {
  const { environment } = site;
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
  if (own.length > 0 && own.every(isBlocker)) return own;

  const [runners, { examples, checks: found }] = await Promise.all([
    runnerChecks(site, ask),
    findExamples(environment, services, ask),
  ]);
  const tried = await Promise.all([
    exampleChecks(site, examples, settings.drills.maxSignalAgeSeconds, ask),
    telemetryChecks(site, examples, new Date(clock.now()), ask),
  ]);
  return [...own, ...found, ...runners, ...tried.flat()];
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
    [...context.sites].map(async ([name, site]) => ({
      title: `Environment ${name}`,
      checks: await siteChecks(site, services, context),
    })),
  );
  const groups: SetupGroup[] = [
    { title: 'Portal', checks: portalChecks(context, config, services) },
    { title: 'Sources', checks: sourceChecks(await ranking.statuses()) },
    ...environments,
  ];
  const [next] = groups.flatMap(({ title, checks }) =>
    checks.filter(isBlocker).map(check => ({ group: title, check })),
  );
  return { checkedAt, groups, next };
}
