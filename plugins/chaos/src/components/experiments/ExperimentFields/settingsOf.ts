import { basicFaultSchema, Experiment } from '@faultline/plugin-chaos-common';

/** A number of an experiment that people may change before they start it. */
export interface Setting {
  label: string;
  value: number;
  min: number;
  max: number;
  isWhole: boolean;
  apply(value: number): Experiment;
}

const FAULT_LABELS: Record<string, string> = {
  durationSeconds: 'Duration (s)',
  times: 'Kills',
  intervalSeconds: 'Between kills (s)',
  cores: 'Cores',
  loadPercent: 'CPU load (%)',
  percentOfLimit: 'Of memory limit (%)',
  megabytes: 'Size (MB)',
  latencyMs: 'Added latency (ms)',
  jitterMs: 'Jitter (ms)',
  lossPercent: 'Packets lost (%)',
  status: 'HTTP status',
  percent: 'Requests hit (%)',
  retryAfterSeconds: 'Retry-After (s)',
};

/** Each fault's numbers with their range, from the schema that the backend checks them with. */
const RANGES: Record<string, { minimum?: number; maximum?: number }> =
  Object.assign(
    {},
    ...basicFaultSchema.options.map(option => option.toJSONSchema().properties),
  );

function withFault(experiment: Experiment, change: object): Experiment {
  const fault = { ...experiment.fault, ...change };
  const { blastRadius } = experiment;
  // The maximum keeps its lead, which is the time allowed for injecting and removing.
  const maxDurationSeconds =
    blastRadius.maxDurationSeconds +
    fault.durationSeconds -
    experiment.fault.durationSeconds;
  return {
    ...experiment,
    fault,
    blastRadius: { ...blastRadius, maxDurationSeconds },
  };
}

export function settingsOf(experiment: Experiment): Setting[] {
  const { workload, blastRadius } = experiment;
  const fault: Record<string, unknown> = experiment.fault;
  const faultSettings = Object.entries(FAULT_LABELS).flatMap(
    ([name, label]): Setting[] => {
      const value = fault[name];
      if (typeof value !== 'number') return [];
      const { minimum = 0, maximum = Infinity } = RANGES[name];
      return [
        {
          label,
          value,
          min: minimum,
          max: maximum,
          isWhole: true,
          apply: next => withFault(experiment, { [name]: next }),
        },
      ];
    },
  );
  const load: Setting = {
    label: 'Load (requests/s)',
    value: workload.rps,
    min: 1,
    max: 10_000,
    isWhole: false,
    apply: rps => ({ ...experiment, workload: { ...workload, rps } }),
  };
  const budget: Setting = {
    label: 'Error budget (%)',
    value: 100 * blastRadius.maxErrorRate,
    min: 0,
    max: 100,
    isWhole: false,
    apply: percent => ({
      ...experiment,
      blastRadius: { ...blastRadius, maxErrorRate: percent / 100 },
    }),
  };
  return [
    ...faultSettings,
    ...(workload.profile === 'existing' ? [] : [load]),
    budget,
  ];
}
