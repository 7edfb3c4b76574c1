import {
  Finding,
  Gate,
  GateRequirement,
  Pass,
} from '@faultline/plugin-chaos-common';
import { listed } from '../text/wording';

/** Where pods land changes with every restart, which must not open and shut a pipeline. */
const ADVICE: Finding['kind'][] = ['one-node', 'one-zone'];

export interface GateFacts {
  service: string;
  entityRef: string;
  /** Without it, every environment counts. */
  environment?: string;
  /** Newest first. */
  passes: Pass[];
  findings: Finding[];
  policies?: Gate['policies'];
  /** What those policies ask, already judged. */
  requirements?: GateRequirement[];
}

export function isUnmet({ status }: GateRequirement): boolean {
  return status === 'missing' || status === 'failed';
}

function basisOf(service: string, policies: Gate['policies']): string {
  if (policies.length === 0)
    return `Neither ${service} nor a group that owns it has a gate policy. The gate therefore asks only for one fresh pass of any drill, however mild, and for no open finding. To require more, name a policy in the annotation faultline/gate-policy.`;
  const sources = policies.map(
    ({ entityRef, file }) => `${entityRef} (${file})`,
  );
  return `The gate follows the ${
    policies.length > 1 ? 'policies' : 'policy'
  } of ${listed(
    sources,
    10,
  )}. Only passes of the revision that runs now count.`;
}

/** Whether a service has a fresh pass, no open finding and all that its policies ask, and why not. */
export function judgeGate({
  service,
  entityRef,
  environment,
  policies = [],
  requirements = [],
  ...facts
}: GateFacts): Gate {
  const counts = (item: { environment: string }): boolean =>
    !environment || item.environment === environment;
  const passes = facts.passes.filter(counts);
  const pass = passes.find(({ stale }) => !stale) ?? null;
  const open = facts.findings
    .filter(counts)
    .filter(({ status, kind }) => status === 'open' && !ADVICE.includes(kind));
  const lack =
    passes.length > 0
      ? `The last pass, of ${passes[0].at.slice(0, 10)}, is stale: ${
          passes[0].stale
        }. Run a drill again.`
      : `No drill of ${service} has passed${
          environment ? ` in ${environment}` : ''
        }. Run one.`;
  const openReasons = open.map(
    finding => `Open finding in ${finding.environment}: ${finding.title}.`,
  );
  const always: GateRequirement[] = [
    {
      title: 'Has a fresh pass of any drill',
      status: pass ? 'met' : 'missing',
      detail: pass
        ? `${pass.faultType} passed in ${pass.environment} on ${pass.at.slice(
            0,
            10,
          )}.`
        : lack,
      drillId: pass?.drillId,
      requiredBy: [],
      canRun: !pass,
    },
    {
      title: 'Has no open finding',
      status: open.length > 0 ? 'failed' : 'met',
      detail: openReasons.join(' ') || 'None stands in the way.',
      requiredBy: [],
      canRun: open.some(({ drill }) => drill),
    },
  ];
  const reasons = [
    ...requirements
      .filter(isUnmet)
      .map(({ title, detail }) => `Not met: ${title}. ${detail}`),
    ...(pass ? [] : [lack]),
    ...openReasons,
  ];
  return {
    entityRef,
    passed: reasons.length === 0,
    reasons,
    basis: basisOf(service, policies),
    policies,
    requirements: [...requirements, ...always],
    pass,
    openFindings: open.map(finding => ({
      id: finding.id,
      title: finding.title,
      environment: finding.environment,
      remedy: finding.remedy,
    })),
  };
}
