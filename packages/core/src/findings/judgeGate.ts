import { Finding, Gate, Pass } from '@faultline/plugin-chaos-common';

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
}

/** Whether a service has a fresh pass and no open finding, and why not. */
export function judgeGate({
  service,
  entityRef,
  environment,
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
  const reasons = [
    ...(pass ? [] : [lack]),
    ...open.map(
      finding => `Open finding in ${finding.environment}: ${finding.title}.`,
    ),
  ];
  return {
    entityRef,
    passed: reasons.length === 0,
    reasons,
    pass,
    openFindings: open.map(finding => ({
      id: finding.id,
      title: finding.title,
      environment: finding.environment,
      remedy: finding.remedy,
    })),
  };
}
