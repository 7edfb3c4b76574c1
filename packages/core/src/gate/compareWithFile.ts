import {
  Experiment,
  ExperimentFile,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import lodash from 'lodash';
import { completeExperiment, StepDefaults } from '../files/completeExperiment';
import { isAsDemanding } from '../findings/isAsDemanding';

/** A replay tries one case, a sweep that is cut short passes on those that it reached, and a more patient one allows longer timeouts. */
function sweepsLess(
  { fault }: Experiment,
  { fault: other }: Experiment,
): boolean {
  return (
    fault.type === 'sweep' &&
    other.type === 'sweep' &&
    (fault.durationSeconds < other.durationSeconds ||
      fault.patienceSeconds > other.patienceSeconds ||
      JSON.stringify(fault.replay) !== JSON.stringify(other.replay))
  );
}

function covers(own: Experiment, other: Experiment): boolean {
  if (sweepsLess(own, other)) return false;
  const allReplicas = stepsOf(own).every(
    ({ replicas, domain }) => replicas === 'all' && !domain,
  );
  return isAsDemanding(
    { experiment: own, allReplicas },
    { experiment: other, allReplicas: false },
  );
}

/** How a drill's experiment stands to a file. A load that the file leaves open may be any, since traces keep changing the usual one. */
export function compareWithFile(
  ran: Experiment,
  file: ExperimentFile,
  grounds: Pick<StepDefaults, 'constraints' | 'setting'>[],
): 'same' | 'harder' | 'other' {
  const { requests } = ran.workload;
  const callers = ran.fault.type === 'sweep' ? ran.fault.callers : [];
  let wanted: Experiment;
  try {
    wanted = completeExperiment(
      file,
      grounds.map(ground => ({ ...ground, requests, callers })),
    );
  } catch {
    // The file asks for a load or a sweep, and the drill had none.
    return 'other';
  }
  wanted.workload = { ...ran.workload, ...file.workload };
  // Another body may be lighter, and further requests thin out those of the file.
  const isSameMix = lodash.isEqual(ran.workload, {
    ...wanted.workload,
    rps: ran.workload.rps,
  });
  if (!isSameMix || !covers(ran, wanted)) return 'other';
  return covers(wanted, ran) ? 'same' : 'harder';
}
