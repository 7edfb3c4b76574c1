import { within } from '@faultline/connectors';
import { Deployment, Finding, Fix } from '@faultline/plugin-chaos-common';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
import { findWithRevision } from '../environments/findWithRevision';
import { FixDependencies } from './FixParts';

const TIMEOUT_MS = 10_000;

type Parts = Pick<FixDependencies, 'context' | 'experiments'>;

/** A mesh's settings are not part of a workload, and neither is a closed issue. */
export function canSeeRollout(
  fix: Fix | undefined,
  configured: ConfiguredEnvironment | undefined,
): boolean {
  if (!fix || !configured || fix.type.startsWith('mesh-')) return false;
  return fix.type !== 'alert-rule' || !!configured.telemetry?.alerts;
}

/** Whether a workload has the fix, on all of its replicas. Undefined where that cannot be told. */
export function runsWith(
  fix: Fix,
  deployment: Deployment,
  revisionBefore?: string,
): boolean | undefined {
  const { desiredReplicas, replicas, revision, traits } = deployment;
  const ready = replicas.filter(each => each.ready).length;
  if (deployment.rolloutInProgress || ready < desiredReplicas) return false;
  const isRevised =
    revision && revisionBefore ? revision !== revisionBefore : undefined;
  switch (fix.type) {
    // Neither of these two changes the revision.
    case 'replicas':
      return deployment.replicasUnknown
        ? undefined
        : desiredReplicas >= fix.replicas;
    case 'disruption-budget':
      return traits.disruptionBudget;
    case 'readiness-probe':
      return traits.probes ?? isRevised;
    case 'spread':
      return (
        traits[fix.over === 'zones' ? 'spreadOverZones' : 'spreadOverNodes'] ||
        isRevised
      );
    default:
      return isRevised;
  }
}

/** Throws if the environment cannot be asked. */
export async function deploymentOf(
  { context, experiments }: Parts,
  { entityRef, environment }: Finding,
): Promise<Deployment | undefined> {
  const configured = context.environments.get(environment);
  if (!configured) return undefined;
  const service = await experiments.serviceByRef(entityRef);
  return within(context.clock, TIMEOUT_MS, signal =>
    findWithRevision(configured.environment, service, signal),
  );
}

/** Whether a merged fix is in force in the finding's environment. Undefined where that cannot be told. */
export async function hasRolledOut(
  parts: Parts,
  finding: Finding,
  fix: Fix | undefined,
  revisionBefore?: string,
): Promise<boolean | undefined> {
  const { clock, environments } = parts.context;
  const configured = environments.get(finding.environment);
  if (!fix || !canSeeRollout(fix, configured)) return undefined;
  const deployment = await deploymentOf(parts, finding);
  if (!deployment) return false;
  if (fix.type !== 'alert-rule')
    return runsWith(fix, deployment, revisionBefore);
  const [start, end] = [new Date(clock.now() - 1000), new Date(clock.now())];
  const { rules } = await within(clock, TIMEOUT_MS, signal =>
    configured!.telemetry!.alerts!.record(
      { deployments: [deployment], start, end },
      signal,
    ),
  );
  return rules.some(({ name }) => name === fix.name);
}
