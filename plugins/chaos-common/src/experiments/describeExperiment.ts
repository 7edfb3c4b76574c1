import { PARAMETER_LABELS } from '../faults/PARAMETER_LABELS';
import { Experiment, Hypothesis, ReplicaBound } from './experiment';
import { Step, stepsOf } from './steps';

/** A part of an experiment, with each of its settings as a label and a value. */
export interface ExperimentTopic {
  title: string;
  settings: [label: string, value: string][];
}

export const HYPOTHESIS_LABELS: Record<keyof Hypothesis, string> = {
  minSuccessRate: 'Minimum success rate (%)',
  maxP95Ms: 'Maximum p95 (ms)',
  maxP99Ms: 'Maximum p99 (ms)',
  minThroughputShare: 'Minimum throughput (%)',
  maxQueueLag: 'Most messages waiting',
  maxDrainSeconds: 'Longest drain (s)',
};

const LABELS: Record<string, string> = {
  ...PARAMETER_LABELS,
  ...HYPOTHESIS_LABELS,
  type: 'Fault',
  service: 'Service',
  dependency: 'On its calls to',
  replicas: 'Replicas',
  startAfterSeconds: 'Starts after (s)',
  runner: 'Runner',
  profile: 'Profile',
  rps: 'Load (requests/s)',
  peakRps: 'Peak (requests/s)',
  seed: 'Seed',
  environment: 'Environment',
  namespace: 'Namespace',
  maxDurationSeconds: 'Longest time under faults (s)',
  maxErrorRate: 'Error budget (%)',
};

/** The fields that hold a share, and are shown in percent. */
export const SHARE_FIELDS = [
  'minSuccessRate',
  'minThroughputShare',
  'maxErrorRate',
];

/** Without the noise of binary fractions. */
export function toPercent(share: number): number {
  return Number((100 * share).toPrecision(12));
}

export function describeReplicaBound(bound: ReplicaBound): string {
  if (bound === 'all') return 'all replicas';
  if ('percent' in bound) return `${bound.percent}% of replicas`;
  return bound.count === 1 ? '1 replica' : `${bound.count} replicas`;
}

/** A field that has no label is still shown, by its name. */
function settingsIn(fields: object): ExperimentTopic['settings'] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const shown = SHARE_FIELDS.includes(name) ? toPercent(value) : value;
      return [
        LABELS[name] ?? name,
        typeof shown === 'object' ? JSON.stringify(shown) : String(shown),
      ];
    });
}

function describeStep(
  { target, fault, replicas, startAfterSeconds, ...rest }: Step,
  index: number,
  { length }: Step[],
): ExperimentTopic {
  return {
    title: length > 1 ? `Step ${index + 1}` : 'Fault',
    settings: settingsIn({
      ...target,
      ...(length > 1 && { startAfterSeconds }),
      ...fault,
      replicas: describeReplicaBound(replicas),
      ...rest,
    }),
  };
}

/** Every setting of an experiment, in the words of the form. */
export function describeExperiment(experiment: Experiment): ExperimentTopic[] {
  const { requests, ...load } = experiment.workload;
  const { replicas: _, ...bounds } = experiment.blastRadius;
  return [
    ...stepsOf(experiment).map(describeStep),
    { title: 'Objective', settings: settingsIn(experiment.hypothesis) },
    {
      title: 'Blast radius',
      settings: settingsIn({ ...bounds, runner: experiment.runner }),
    },
    {
      title: 'Load',
      settings:
        load.profile === 'existing'
          ? [[LABELS.profile, 'existing traffic']]
          : [
              ...settingsIn(load),
              ...requests.map(
                ({
                  method,
                  path,
                  service,
                  weight,
                  journey,
                  script,
                }): [string, string] => [
                  `${
                    script ? `The script ${script}` : `${method} ${path}`
                  } to ${service}`,
                  journey ? `in ${journey}` : `weight ${weight}`,
                ],
              ),
            ],
    },
  ];
}
