import {
  Change,
  Comparison,
  DrillReport,
  Experiment,
} from '@faultline/plugin-chaos-common';
import { provesSomething } from '../drills/evidenceOf';

interface Figure extends Pick<Change, 'label' | 'unit'> {
  of(report: DrillReport): number | null | undefined;
  /** A change is noise unless it passes both this amount and this share of the earlier value. */
  noise: [number, number];
}

const FIGURES: Figure[] = [
  {
    label: "Users' success rate",
    unit: 'share',
    of: report => report.underChaos?.users?.successRate,
    noise: [0.01, 0],
  },
  {
    label: "Users' p95 latency",
    unit: 'ms',
    of: report => report.underChaos?.users?.p95Ms,
    noise: [20, 0.2],
  },
  {
    label: "Users' p99 latency",
    unit: 'ms',
    of: report => report.underChaos?.users?.p99Ms,
    noise: [50, 0.3],
  },
  {
    label: 'Time to recover',
    unit: 'seconds',
    of: report => report.recovery?.seconds,
    noise: [2, 0.2],
  },
];

/** The same text for two runs of one experiment. Its error budget and runner may differ. */
export function experimentIdentity({
  target,
  fault,
  steps,
  workload,
  hypothesis,
  blastRadius,
}: Experiment): string {
  const { environment, namespace, replicas } = blastRadius;
  return JSON.stringify(
    {
      target,
      fault,
      steps: steps?.map(({ runner: _, ...step }) => step),
      workload,
      hypothesis,
      environment,
      namespace,
      replicas,
    },
    (_, value) =>
      value && typeof value === 'object' && !Array.isArray(value)
        ? Object.entries(value)
            .filter(([, each]) => each !== undefined)
            .sort(([a], [b]) => (a < b ? -1 : 1))
        : value,
  );
}

function summaryOf(report: DrillReport, previous: DrillReport): string {
  const passed = previous.verdict === 'passed';
  if (report.verdict === 'passed')
    return passed
      ? 'The previous run passed too.'
      : 'Better than before: the previous run failed, and this one passed.';
  if (!provesSomething(report))
    return `The previous run ${
      passed ? 'passed' : 'failed'
    }, and this one proves nothing.`;
  return passed
    ? 'Worse than before: the previous run passed, and this one failed.'
    : 'The previous run failed too.';
}

/** `previous` is a run that passed or failed. */
export function compareDrills(
  report: DrillReport,
  previous: DrillReport,
): Comparison {
  return {
    drillId: previous.id,
    at: previous.endedAt!,
    summary: summaryOf(report, previous),
    changes: FIGURES.flatMap(
      ({ label, unit, of, noise: [amount, share] }): Change[] => {
        const [before, now] = [of(previous), of(report)];
        if (typeof before !== 'number' || typeof now !== 'number') return [];
        const direction =
          now > before === (unit === 'share') ? 'better' : 'worse';
        return [
          {
            label,
            unit,
            before,
            now,
            trend:
              Math.abs(now - before) > Math.max(amount, share * before)
                ? direction
                : 'same',
          },
        ];
      },
    ),
  };
}
