import {
  CampaignRun,
  Check,
  ConstraintSuggestion,
  Experiment,
  FAULT_PARAMETERS,
  hasSeveralSteps,
} from '@faultline/plugin-chaos-common';
import { descriptorOf } from '../faults/FAULTS';
import { intensityOf } from '../faults/intensity';
import { isScenario } from '../faults/scenarios';

/** A guard stopped a drill "at once" within the longer of these. */
const AT_ONCE = { seconds: 5, shareOfFault: 0.25 };
const TRAFFIC_MARGIN = 1.5;

type Advice = Omit<ConstraintSuggestion, 'cause' | 'runs'>;

function afterFailedCheck(
  { id, message, remedy }: Check,
  { fault }: Experiment,
): Advice {
  const advise = (path: string, advice: string, value?: number): Advice => ({
    path,
    value,
    message: `${message} ${advice}`,
  });
  switch (id) {
    case 'replicas-allowed':
      return advise(
        'blastRadius.replicas.count',
        'Allow a number of replicas in place of a share.',
        1,
      );
    case 'baseline-traffic':
      return advise(
        'workloads.rps',
        'Raise the normal rate, or list requests that cross the target under workloads.requests.',
      );
    case 'baseline-healthy':
      return advise(
        'hypothesis',
        'If that is normal here, loosen the hypothesis. If the load causes it, lower workloads.rps.',
      );
    case 'runner':
    case 'fault-possible':
    case 'fault-admitted':
    case 'hook-supports-fault':
    case 'litmus-fault-installed':
      return advise(
        `faults.${fault.type}`,
        'Leave this fault out until a runner can inject it.',
      );
    case 'target-found':
    case 'owner-matches':
      return advise('services', `${remedy} Until then, leave the service out.`);
    default:
      return { message: `${message} ${remedy}` };
  }
}

/** Halves the fault's highest strength or doubles its lowest, unless other runs speak against that. */
function turnDial(
  { experiment: { fault } }: CampaignRun,
  bound: 'min' | 'max',
  runs: CampaignRun[],
): Advice | undefined {
  const dial = isScenario(fault.type) ? undefined : descriptorOf(fault).dial;
  if (!dial) return undefined;
  const strength = intensityOf(fault)!;
  const { min, max } = FAULT_PARAMETERS[fault.type][dial.parameter];
  const value =
    bound === 'max'
      ? Math.max(min, Math.floor(strength / 2))
      : Math.min(max, strength * 2);
  if (value === strength) return undefined;
  const contradicted = runs.some(({ experiment, measures, hypothesisHeld }) => {
    if (experiment.fault.type !== fault.type) return false;
    const other = intensityOf(experiment.fault)!;
    return bound === 'max'
      ? other > value && measures?.noEffect?.cause === 'unnoticed'
      : other < value && hypothesisHeld === false;
  });
  const path = `faults.${fault.type}.${dial.parameter}.${bound}`;
  const seen =
    bound === 'max'
      ? `With ${dial.describe(strength)}, a guard stopped the drill at once.`
      : `Users did not notice ${dial.describe(strength)}.`;
  return contradicted
    ? {
        message: `${seen} Other runs of this fault showed the opposite, so set ${path} to ${value} only in the limits of this service.`,
      }
    : {
        path,
        value,
        message: `${seen} A ${
          bound === 'max'
            ? 'gentler fault shows where the harm begins'
            : 'stronger fault would show more'
        }.`,
      };
}

function afterEarlyAbort(run: CampaignRun, runs: CampaignRun[]): Advice {
  const { fault, blastRadius } = run.experiment;
  const { rule } = run.measures!.guard!;
  if (rule === 'replicas')
    return {
      path: 'blastRadius.replicas',
      message:
        'The fault affected more replicas than it may. Allow more if that is safe, or leave the fault out.',
    };
  if (rule === 'signals-dark' || rule === 'max-duration')
    return {
      message: `The ${rule} guard stopped the drill at once. Repair the signals or the runner: no constraint causes this.`,
    };
  const gentler = turnDial(run, 'max', runs);
  if (gentler) return gentler;
  return rule === 'error-budget' && blastRadius.maxErrorRate < 1
    ? {
        path: 'blastRadius.maxErrorRate',
        message: `${fault.type} has no gentler setting, and spent the error budget at once. Fix the finding first. Raise the budget only to see whether alerts fire.`,
      }
    : {
        path: `faults.${fault.type}`,
        message: `${fault.type} has no gentler setting, and a guard stopped it at once. Leave it out until the finding is fixed.`,
      };
}

function afterNoEffect(run: CampaignRun, runs: CampaignRun[]): Advice {
  const { fault, blastRadius } = run.experiment;
  const noEffect = run.measures!.noEffect!;
  if (noEffect.cause === 'not-landed')
    return {
      path: `faults.${fault.type}`,
      message: `Nothing proves that ${fault.type} landed. Check the runner, and leave the fault out until it does.`,
    };
  if (noEffect.cause !== 'little-traffic')
    return (
      turnDial(run, 'min', runs) ??
      (blastRadius.replicas === 'all'
        ? {
            path: `faults.${fault.type}`,
            message: `Users did not notice ${fault.type} on every replica, and it has no stronger setting. Accept it as survived, and allow other faults.`,
          }
        : {
            path: 'blastRadius.replicas',
            message: `Users did not notice ${fault.type}, which has no stronger setting. Allow more replicas to be hit, or accept it as survived.`,
          })
    );
  if (noEffect.requests === 0)
    return {
      path: 'workloads.requests',
      message: 'No request met the fault. List requests that cross the target.',
    };
  const needed = Math.ceil(
    (fault.durationSeconds * TRAFFIC_MARGIN * noEffect.required) /
      noEffect.requests,
  );
  return {
    path: `faults.${fault.type}.durationSeconds.min`,
    value: Math.min(needed, FAULT_PARAMETERS[fault.type].durationSeconds.max),
    message:
      'Too few requests met the fault. Let it last longer, within blastRadius.maxDurationSeconds, or raise workloads.rps.',
  };
}

function suggestionsFor(
  run: CampaignRun,
  runs: CampaignRun[],
): Omit<ConstraintSuggestion, 'runs'>[] {
  const { verdict, measures, experiment, summary } = run;
  if (verdict === 'refused') {
    const advice = measures?.failedChecks.map(check =>
      afterFailedCheck(check, experiment),
    ) ?? [
      {
        message: `${summary} Widen the constraints, or plan again within them.`,
      },
    ];
    return advice.map(each => ({ ...each, cause: 'refused' }));
  }
  const early = Math.max(
    AT_ONCE.seconds,
    experiment.fault.durationSeconds * AT_ONCE.shareOfFault,
  );
  if (measures?.guard && measures.guard.seconds <= early)
    return [{ ...afterEarlyAbort(run, runs), cause: 'aborted-at-once' }];
  return measures?.noEffect
    ? [{ ...afterNoEffect(run, runs), cause: 'no-effect' }]
    : [];
}

/** One suggestion for each cause, key and fault, the most often called for first. Of several values, it gives the one that suits all. */
export function suggestConstraints(
  everyRun: CampaignRun[],
): ConstraintSuggestion[] {
  // What several faults did says nothing of the limits of any one.
  const runs = everyRun.filter(run => !hasSeveralSteps(run.experiment));
  const all = runs.flatMap(run =>
    suggestionsFor(run, runs).map(suggestion => ({
      ...suggestion,
      runs: [run.number],
    })),
  );
  // What is said of a fault's effect names that fault, so it cannot stand for another.
  const faultOf = ({ cause, runs: [number] }: ConstraintSuggestion): string =>
    cause === 'refused'
      ? ''
      : runs.find(run => run.number === number)!.experiment.fault.type;
  return [
    ...Map.groupBy(
      all,
      each =>
        `${each.cause} ${
          each.path ? `${each.path} ${faultOf(each)}` : each.message
        }`,
    ).values(),
  ]
    .map(same => {
      const direction = same[0].path?.endsWith('.max') ? 1 : -1;
      const [chosen] = same.toSorted(
        (a, b) => direction * ((a.value ?? 0) - (b.value ?? 0)),
      );
      return { ...chosen, runs: [...new Set(same.flatMap(each => each.runs))] };
    })
    .sort((a, b) => b.runs.length - a.runs.length);
}
