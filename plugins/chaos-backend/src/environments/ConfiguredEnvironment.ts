import { Deployment } from '@faultline/plugin-chaos-common';
import {
  Environment,
  FaultRequest,
  Runner,
  SignalSource,
  Silences,
} from '@faultline/plugin-chaos-node';
import { TelemetrySources } from '../telemetry/createTelemetrySources';
import { messageOf } from '../platform/messageOf';

/** An environment with everything that is configured for it. */
export interface ConfiguredEnvironment {
  /** Its `load` is the configured provider's, where there is one. */
  environment: Environment;
  /** In the order in which they are tried. */
  runners: Runner[];
  /** The only runner that is used unless an experiment names another. */
  defaultRunner?: string;
  signals?: SignalSource;
  silences?: Silences;
  telemetry?: TelemetrySources;
  owners: { namespace: string; workload?: string; owner: string }[];
}

export type Environments = ReadonlyMap<string, ConfiguredEnvironment>;

/** The owner by the backend's configuration or, failing that, by the workload's own word. */
export function ownerOf(
  { owners }: ConfiguredEnvironment,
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
  configured: ConfiguredEnvironment,
  request: FaultRequest,
  named: string | undefined,
  signal: AbortSignal,
): Promise<{ runner: Runner } | { runner?: undefined; whyNot: string }> {
  const wanted = named ?? configured.defaultRunner;
  const reasons: string[] = [];
  for (const runner of configured.runners.filter(
    ({ name }) => !wanted || name === wanted,
  )) {
    const whyNot = await runner.whyNot(request, signal).catch(messageOf);
    if (whyNot === undefined) return { runner };
    reasons.push(`${runner.name}: ${whyNot}`);
  }
  const available =
    configured.runners.map(({ name }) => name).join(', ') || 'none';
  return {
    whyNot:
      reasons.join(' ') ||
      `${configured.environment.name} has no runner${
        wanted ? ` called ${wanted}` : ''
      }. Its runners are: ${available}.`,
  };
}
