import { FaultObservation } from '@faultline/plugin-chaos-node';
import { Attack, Execution } from './GremlinClient';
import { Aim } from './GremlinTarget';

const NOT_YET_BEGUN = ['Pending', 'Distributed', 'Initializing'];
// Any other stage, such as LostCommunication or one that Gremlin adds later, proves no rollback.
const LEFT_NOTHING = [
  'Successful',
  'UserHalted',
  'InvalidArgument',
  'TargetNotFound',
  'InitializationFailed',
];

export function hasEndedCleanly({ stage }: Attack | Execution): boolean {
  return LEFT_NOTHING.includes(stage);
}

/** Judges by the agents' own reports as well as the attack's summary. `landed` is the stage that proves the fault. */
export function judgeAttack(
  attack: Attack,
  executions: Execution[],
  { replicas, agents }: Omit<Aim, 'target'>,
  landed: 'Running' | 'Successful',
): FaultObservation {
  const stages = executions.map(({ stage }) => stage).join(', ') || 'nothing';
  const evidence = `Gremlin's attack ${attack.guid} is ${attack.stage}, and its agents report ${stages}.`;
  const reports = [attack, ...executions];
  const hasLanded =
    executions.length >= Math.max(1, replicas.length) &&
    reports.every(({ stage }) => stage === landed);
  if (!hasLanded && reports.every(hasEndedCleanly))
    return { status: 'absent', affectedReplicas: [], evidence };

  const affectedReplicas = executions
    .filter(
      execution =>
        hasLanded ||
        !(
          hasEndedCleanly(execution) || NOT_YET_BEGUN.includes(execution.stage)
        ),
    )
    // Containers cannot be told apart, so they are counted off. Strangers keep Gremlin's name for them.
    .map(
      ({ clientId, guestId }, index) =>
        replicas[agents.length ? agents.indexOf(clientId ?? '') : index] ??
        guestId ??
        clientId ??
        'unknown',
    );
  return {
    status: hasLanded ? 'active' : 'pending',
    affectedReplicas,
    evidence,
  };
}
