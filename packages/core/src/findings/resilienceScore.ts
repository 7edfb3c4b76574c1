import {
  DrillEvidence,
  Finding,
  FindingKind,
  ResilienceScore,
  TestedEdge,
} from '@faultline/plugin-chaos-common';
import { counted, listed } from '../text/wording';
import { isTotalLoss } from '../topology/edgeTrials';
import { freshness } from '../topology/evidence';

/** The share of the score that each kind of finding takes, however many there are of it. */
const PENALTIES: Record<FindingKind, number> = {
  'broken-hypothesis': 0.2,
  'no-recovery': 0.3,
  'missed-alert': 0.1,
  'one-replica': 0.15,
  'no-probes': 0.1,
  'no-limits': 0.05,
  'no-budget': 0.05,
  'one-node': 0.1,
  'one-zone': 0.05,
  'hard-dependency': 0.1,
  'shared-dependency': 0.1,
  'no-timeout': 0.15,
  'inverted-timeouts': 0.05,
  'retry-storm': 0.1,
  'repeated-write': 0.15,
};
const FAILURES: FindingKind[] = ['broken-hypothesis', 'no-recovery'];
/** For an edge that survived a milder fault than the loss of its dependency. */
const PARTIAL_CREDIT = 0.5;

export interface ScoreFacts {
  service: string;
  /** Those that can be drilled. */
  dependencies: string[];
  /** The service's own, with outdated passes marked. */
  drills: DrillEvidence[];
  /** A drill on a dependency tests the edge to it too. */
  edges: Pick<TestedEdge, 'dependent' | 'dependency' | 'strength'>[];
  findings: Pick<Finding, 'kind' | 'status' | 'dependency'>[];
}

/** The share of a service and its edges that drills have shown to hold, less its findings. Accepting one changes nothing. */
export function resilienceScore(
  { service, dependencies, drills, edges, findings }: ScoreFacts,
  now: Date,
): ResilienceScore {
  const standing = findings.filter(({ status }) => status !== 'closed');
  const targets = [undefined, ...dependencies].map(dependency => {
    const strength = edges.find(
      edge => edge.dependent === service && edge.dependency === dependency,
    )?.strength;
    const failing =
      strength === 'hard' ||
      standing.some(
        finding =>
          finding.dependency === dependency && FAILURES.includes(finding.kind),
      );
    const passes = drills.filter(
      drill =>
        drill.dependency === dependency &&
        drill.hypothesisHeld &&
        freshness(drill, now) > 0,
    );
    const hasHeld = strength === 'soft' || passes.length > 0;
    const isProven =
      !dependency || strength === 'soft' || passes.some(isTotalLoss);
    const earned = isProven ? 1 : PARTIAL_CREDIT;
    return {
      name: dependency ?? `${service} itself`,
      failing,
      credit: failing || !hasHeld ? 0 : earned,
    };
  });
  const shown =
    targets.reduce((sum, { credit }) => sum + credit, 0) / targets.length;
  const kept = [...new Set(standing.map(({ kind }) => kind))]
    .sort()
    .reduce((share, kind) => share * (1 - PENALTIES[kind]), 1);

  const line = (label: string, members: typeof targets): string[] =>
    members.length > 0
      ? [
          `${label}: ${listed(
            members.map(({ name }) => name),
            5,
          )}.`,
        ]
      : [];
  return {
    value: Math.round(100 * shown * kept),
    details: [
      ...line(
        'Held',
        targets.filter(({ credit }) => credit === 1),
      ),
      ...line(
        'Held under a mild fault only',
        targets.filter(({ credit }) => credit === PARTIAL_CREDIT),
      ),
      ...line(
        'Failed',
        targets.filter(({ failing }) => failing),
      ),
      ...line(
        'No fresh pass',
        targets.filter(({ failing, credit }) => !failing && credit === 0),
      ),
      ...(standing.length > 0
        ? [
            `Less ${Math.round(100 * (1 - kept))}% for ${counted(
              standing.length,
              'finding',
            )}.`,
          ]
        : []),
    ],
  };
}
