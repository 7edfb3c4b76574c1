import {
  basicFaultSchema,
  DrillPreview,
  Experiment,
  Hypothesis,
  MAX_RPS,
  PARAMETER_LABELS,
  Part,
  PlatformLimits,
  SHARE_FIELDS,
  spareSecondsOf,
  stepsOf,
  toPercent,
} from '@faultline/plugin-chaos-common';
import { Translate } from '../../../translations';
import { Draft, withPart, withTerms } from './Draft';

/** A number of an experiment that people may change, with its limits in the unit in which it is typed. */
export interface Setting {
  label: string;
  value?: number;
  min: number;
  max: number;
  isWhole?: boolean;
  /** It may be emptied. */
  isOptional?: boolean;
  apply(value: number | undefined): Draft;
}

/** What the constraints allow, by service. */
export type Limits = Record<string, PlatformLimits | undefined>;

export function limitsIn(preview?: DrillPreview): Limits {
  if (!preview?.steps) return {};
  return Object.fromEntries(
    stepsOf(preview.experiment).map(({ target }, index) => [
      target.service,
      preview.steps![index].limits,
    ]),
  );
}

interface Parameter {
  type?: string;
  minimum?: number;
  maximum?: number;
  default?: unknown;
}

const LONGEST_SECONDS = 3600;

/** Each fault's parameters, from the schema that the backend checks them with. */
const PARAMETERS = Object.fromEntries(
  basicFaultSchema.options.map(option => [
    option.shape.type.value as string,
    option.toJSONSchema({ io: 'input' }).properties as Record<
      string,
      Parameter
    >,
  ]),
);

/** Those of a kind that a step's fault has, in the order of their labels. */
export function parametersOf(
  { step: { fault } }: Part,
  kind: 'integer' | 'string',
): [string, Parameter][] {
  // A scenario has only a duration, as a partition has.
  const own = PARAMETERS[fault.type] ?? PARAMETERS.partition;
  return Object.keys(PARAMETER_LABELS)
    .filter(name => own[name]?.type === kind)
    .map(name => [name, own[name]]);
}

export function withParameter(
  draft: Draft,
  index: number,
  name: string,
  value: number | string | undefined,
): Draft {
  const { step, load } = draft.parts[index];
  const fault = { ...step.fault, [name]: value };
  return withPart(draft, index, { step: { ...step, fault }, load });
}

/** The tightest among the teams of all steps. */
function lowest(
  { parts }: Draft,
  limits: Limits,
  pick: (limits: PlatformLimits) => number,
): number {
  return Math.min(
    ...parts.flatMap(({ step }) => {
      const own = limits[step.target.service];
      return own ? pick(own) : [];
    }),
  );
}

export function stepSettings(
  t: Translate,
  draft: Draft,
  index: number,
  limits: Limits,
): Setting[] {
  const part = draft.parts[index];
  const { step, load } = part;
  const fault: Record<string, unknown> = step.fault;
  const allowed = limits[step.target.service]?.faults[step.fault.type];
  // The constraints bound the whole time, of which some is for starting and removing faults.
  const latestEnd = Math.min(
    LONGEST_SECONDS,
    lowest(draft, limits, ({ blastRadius }) => blastRadius.maxDurationSeconds) -
      spareSecondsOf(draft.experiment),
  );
  const start: Setting = {
    label: t('experiments.settingsOf.startsAfterS'),
    value: step.startAfterSeconds,
    min: 0,
    max: latestEnd - 1,
    isWhole: true,
    apply: (startAfterSeconds = 0) =>
      withPart(draft, index, { step: { ...step, startAfterSeconds }, load }),
  };
  return [
    ...(index > 0 ? [start] : []),
    ...parametersOf(part, 'integer').map(([name, parameter]): Setting => {
      const isDuration = name === 'durationSeconds';
      const { min, max } = allowed?.[name] ?? {
        min: parameter.minimum!,
        max: parameter.maximum!,
      };
      const longest = Math.max(1, latestEnd - step.startAfterSeconds);
      return {
        label: t(`labels.parameter.${name}`),
        value: fault[name] as number | undefined,
        min,
        max: isDuration ? Math.min(max, longest) : max,
        isWhole: true,
        isOptional: !isDuration && parameter.default === undefined,
        apply: value => withParameter(draft, index, name, value),
      };
    }),
  ];
}

const HYPOTHESIS_RANGES: Record<keyof Hypothesis, [number, number]> = {
  minSuccessRate: [0.01, 99.999],
  maxP95Ms: [1, Infinity],
  maxP99Ms: [1, Infinity],
  minThroughputShare: [0, 100],
  maxQueueLag: [0, Infinity],
  maxDrainSeconds: [1, LONGEST_SECONDS],
};
const OF_QUEUES = ['maxQueueLag', 'maxDrainSeconds'];

const toShare = (percent: number): number =>
  Number((percent / 100).toPrecision(12));

/** The objective, the load and the error budget. */
export function termSettings(
  t: Translate,
  draft: Draft,
  limits: Limits,
  hasQueue: boolean,
): Setting[] {
  const { experiment } = draft;
  const { hypothesis, workload, blastRadius } = experiment;
  const changed = (change: Partial<Experiment>): Draft =>
    withTerms(draft, { ...experiment, ...change });
  const objective = (Object.keys(HYPOTHESIS_RANGES) as (keyof Hypothesis)[])
    .filter(name => hasQueue || name in hypothesis || !OF_QUEUES.includes(name))
    .map((name): Setting => {
      const isShare = SHARE_FIELDS.includes(name);
      const [min, max] = HYPOTHESIS_RANGES[name];
      const value = hypothesis[name];
      return {
        label: t(`labels.hypothesis.${name}`),
        value: value && isShare ? toPercent(value) : value,
        min,
        max,
        isOptional: name !== 'minSuccessRate',
        apply: typed =>
          changed({
            hypothesis: {
              ...hypothesis,
              [name]: typed && isShare ? toShare(typed) : typed,
            },
          }),
      };
    });
  const load: Setting = {
    label: t('experiments.settingsOf.loadRequestsS'),
    value: workload.rps,
    min: 0.1,
    max: Math.min(
      workload.peakRps ?? MAX_RPS,
      lowest(draft, limits, ({ workloads }) => workloads.maxRps),
    ),
    apply: (rps = 0) => changed({ workload: { ...workload, rps } }),
  };
  const budget: Setting = {
    label: t('experiments.settingsOf.errorBudget'),
    value: toPercent(blastRadius.maxErrorRate),
    min: 0,
    max: toPercent(
      Math.min(
        1,
        lowest(draft, limits, own => own.blastRadius.maxErrorRate),
      ),
    ),
    apply: (percent = 0) =>
      changed({
        blastRadius: { ...blastRadius, maxErrorRate: toShare(percent) },
      }),
  };
  return [
    ...objective,
    ...(workload.profile === 'existing' ? [] : [load]),
    budget,
  ];
}

export function brokenLimit({
  value,
  min,
  max,
}: Setting): { end: 'max' | 'min'; limit: number } | undefined {
  if (value === undefined) return undefined;
  if (value > max) return { end: 'max', limit: max };
  return value < min ? { end: 'min', limit: min } : undefined;
}

/** The first field that is outside its limits, as a sentence. */
export function problemOf(
  t: Translate,
  draft: Draft,
  limits: Limits,
): string | undefined {
  const { parts } = draft;
  const [problem] = [
    ...parts.flatMap((_, index) =>
      stepSettings(t, draft, index, limits).map(setting => ({
        ...setting,
        label:
          parts.length > 1
            ? t('experiments.settingsOf.ofStep', {
                label: setting.label,
                number: index + 1,
              })
            : setting.label,
      })),
    ),
    ...termSettings(t, draft, limits, true),
  ].flatMap(setting => {
    const broken = brokenLimit(setting);
    if (!broken) return [];
    return broken.end === 'max'
      ? t('experiments.settingsOf.mustBeAtMost', {
          label: setting.label,
          limit: broken.limit,
        })
      : t('experiments.settingsOf.mustBeAtLeast', {
          label: setting.label,
          limit: broken.limit,
        });
  });
  return problem;
}
