import { within } from '@faultline/connectors';
import {
  AlertRule,
  Deployment,
  Finding,
  Fix,
} from '@faultline/plugin-chaos-common';
import { parse } from 'yaml';
import { ConfiguredEnvironment } from '../environments/ConfiguredEnvironment';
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
): boolean | undefined {
  const { desiredReplicas, replicas, definition, traits } = deployment;
  const ready = replicas.filter(each => each.ready).length;
  if (deployment.rolloutInProgress || ready < desiredReplicas) return false;
  switch (fix.type) {
    case 'replicas':
      // An autoscaler may have added one for the load alone.
      return deployment.replicasUnknown
        ? undefined
        : Math.min(desiredReplicas, definition?.minReplicas ?? Infinity) >=
            fix.replicas;
    case 'disruption-budget':
      return traits.disruptionBudget;
    case 'readiness-probe':
      return traits.probes;
    case 'spread':
      return definition?.spreadOver?.includes(fix.over);
    case 'grace-period':
      return definition && !definition.abrupt;
    default:
      return undefined;
  }
}

/** Every service's rule has the same name. Prometheus lays a query out anew, but keeps the values of its matchers. */
function isProposed(
  { name, query }: AlertRule,
  fix: Extract<Fix, { type: 'alert-rule' }>,
): boolean {
  const values: string[] =
    String(parse(fix.yaml)[0].expr).match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  return name === fix.name && values.every(value => query.includes(value));
}

/** Whether a merged fix is in force in the finding's environment. Undefined where that cannot be told. It throws if that cannot be asked. */
export async function hasRolledOut(
  { context: { clock, environments }, experiments }: Parts,
  finding: Finding,
  fix: Fix | undefined,
): Promise<boolean | undefined> {
  const configured = environments.get(finding.environment);
  if (!fix || !canSeeRollout(fix, configured)) return undefined;
  const service = await experiments.serviceByRef(finding.entityRef);
  const deployment = await within(clock, TIMEOUT_MS, signal =>
    configured!.environment.find(service, signal),
  );
  if (!deployment) return false;
  if (fix.type !== 'alert-rule') return runsWith(fix, deployment);
  const [start, end] = [new Date(clock.now() - 1000), new Date(clock.now())];
  const { rules } = await within(clock, TIMEOUT_MS, signal =>
    configured!.telemetry!.alerts!.record(
      { deployments: [deployment], start, end },
      signal,
    ),
  );
  return rules.some(rule => isProposed(rule, fix));
}
