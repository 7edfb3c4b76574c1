import { AlertmanagerSilences } from '@faultline/connectors';
import { Deployment } from '@faultline/plugin-chaos-common';
import {
  Environment,
  FaultRequest,
  Runner,
  SignalSource,
} from '@faultline/plugin-chaos-node';
import { TelemetrySources } from '../diagnosis/createTelemetrySources';
import { messageOf } from '../messageOf';

/** An environment with everything that is configured for it. */
export interface Site {
  environment: Environment;
  /** In the order in which they are tried. */
  runners: Runner[];
  /** The only runner that is used unless an experiment names another. */
  defaultRunner?: string;
  signals?: SignalSource;
  silences?: Pick<AlertmanagerSilences, 'silence' | 'lift'> &
    Partial<Pick<AlertmanagerSilences, 'preview'>>;
  telemetry?: TelemetrySources;
  owners: { namespace: string; workload?: string; owner: string }[];
}

export type Sites = ReadonlyMap<string, Site>;

/** The owner by the backend's configuration or, failing that, by the workload's own word. */
export function ownerOf(
  { owners }: Site,
  deployment: Deployment,
): string | undefined {
  const inNamespace = owners.filter(
    ({ namespace }) => namespace === deployment.namespace,
  );
  const configured =
    inNamespace.find(({ workload }) => workload === deployment.name) ??
    inNamespace.find(({ workload }) => !workload);
  return configured?.owner ?? deployment.owner;
}

/** The first runner that can do a fault, or why each cannot. */
export async function chooseRunner(
  site: Site,
  request: FaultRequest,
  named: string | undefined,
  signal: AbortSignal,
): Promise<{ runner: Runner } | { runner?: undefined; whyNot: string }> {
  const wanted = named ?? site.defaultRunner;
  const reasons: string[] = [];
  for (const runner of site.runners.filter(
    ({ name }) => !wanted || name === wanted,
  )) {
    const whyNot = await runner.whyNot(request, signal).catch(messageOf);
    if (whyNot === undefined) return { runner };
    reasons.push(`${runner.name}: ${whyNot}`);
  }
  const available = site.runners.map(({ name }) => name).join(', ') || 'none';
  return {
    whyNot:
      reasons.join(' ') ||
      `${site.environment.name} has no runner${
        wanted ? ` called ${wanted}` : ''
      }. Its runners are: ${available}.`,
  };
}
