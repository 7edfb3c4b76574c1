import { checkOf, isAsleep, replicasAllowed, replicasIn } from '@faultline/core';
import {
  Check,
  describeReplicaBound,
  Deployment,
  FailureDomain,
  LABELS,
  ReplicaBound,
} from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { groupRef } from '../platform/groupRef';
import {
  ownerOf,
  ConfiguredEnvironment,
} from '../environments/ConfiguredEnvironment';

export function ownerCheck(
  configured: ConfiguredEnvironment,
  { service, deployment }: Required<Peer>,
): Check {
  const workload = `${deployment.namespace}/${deployment.name}`;
  const named = ownerOf(configured, deployment);
  // Only an administrator can start a drill on an entity without an owner.
  const owner = service.owner && groupRef(service.owner);
  return checkOf('owner-matches', {
    fine: owner
      ? `${workload} belongs to ${owner}, as the entity does.`
      : `${service.id} has no owner, so an administrator answers for ${workload}.`,
    problem:
      (!named && `Nothing but the catalog says who owns ${workload}.`) ||
      (service.owner !== undefined &&
        (!owner || groupRef(named!) !== owner) &&
        `${workload} belongs to ${named}, but the entity belongs to ${service.owner}.`),
    remedy: `Set ${LABELS.owner} on the workload or its namespace, or list it under chaos.environments.${configured.environment.name}.owners, so that it matches the entity's owner.`,
  });
}

/** A step that took only some of the replicas there would not be the loss that it is called. */
export function domainCheck(
  domain: FailureDomain,
  deployment: Deployment,
  bound: ReplicaBound,
): Check {
  const { name, replicas, desiredReplicas } = deployment;
  const where = `the ${domain.kind} ${domain.name}`;
  const { length: inside } = replicasIn(domain, deployment);
  const unplaced = replicas.find(replica => !replica[domain.kind]);
  const held = `${inside} of ${desiredReplicas} replicas of ${name} ${
    inside === 1 ? 'is' : 'are'
  } in ${where}`;
  const [problem, remedy = ''] =
    (unplaced && [
      `The ${domain.kind} of ${unplaced.name} is not known.`,
      "On Kubernetes, label its node with topology.kubernetes.io/zone, and apply the module's rbac/nodes.yaml.",
    ]) ||
    (inside === 0 && [
      `No replica of ${name} is in ${where}.`,
      'Plan the outage again.',
    ]) ||
    (inside > replicasAllowed(bound, desiredReplicas) && [
      `${held}, and the blast radius allows ${describeReplicaBound(bound)}.`,
      'Let the constraints allow that many, under blastRadius.replicas.',
    ]) ||
    [];
  return checkOf('replicas-in-domain', {
    fine: `${held}, and ${desiredReplicas - inside || 'none'} would remain.`,
    problem,
    remedy,
  });
}

function zeroCheck(deployment: Deployment, mayWake: boolean): Check {
  const said = `${deployment.name} is scaled to zero`;
  const canWake = isAsleep(deployment);
  return checkOf('replicas-ready', {
    fine: `${said}. The drill's load is sent first, to wake it, and the other checks follow then.`,
    problem:
      !(canWake && mayWake) &&
      (canWake
        ? `${said}, and no load of the drill has woken it.`
        : `${said}, and no autoscaler is known that would wake it.`),
    remedy: canWake
      ? 'Give the drill requests that trigger its autoscaler, or keep a replica running at this hour.'
      : 'Scale it up.',
  });
}

/** Whether the workload is the entity's own, and fit to be drilled. With `mayWake`, one that is asleep is. */
export function targetChecks(
  configured: ConfiguredEnvironment,
  target: Required<Peer>,
  bound: ReplicaBound,
  mayWake = false,
): Check[] {
  const { name, desiredReplicas, replicas, rolloutInProgress } =
    target.deployment;
  const { replicasUnknown } = target.deployment;
  const ready = replicas.filter(replica => replica.ready).length;
  const allowed = replicasAllowed(bound, desiredReplicas);
  if (replicasUnknown)
    return [
      ownerCheck(configured, target),
      checkOf('replicas-ready', {
        fine: `${name} is ready at its address.`,
        problem: ready === 0 && `${name} is not ready at its address.`,
        remedy: 'Wait until it is ready, or repair it.',
      }),
      checkOf('replicas-allowed', {
        fine: `The replicas of ${name} are not listed, so its address counts as one.`,
        problem:
          allowed === 0 &&
          `The replicas of ${name} are not listed, so a fault cannot be kept to ${describeReplicaBound(
            bound,
          )}.`,
        remedy: `List them under chaos.environments.${configured.environment.name}, or let the constraints allow all: blastRadius.replicas: all.`,
      }),
    ];
  if (desiredReplicas === 0)
    return [
      ownerCheck(configured, target),
      zeroCheck(target.deployment, mayWake),
    ];
  return [
    ownerCheck(configured, target),
    checkOf('replicas-ready', {
      fine: `${ready} of ${desiredReplicas} replicas of ${name} are ready.`,
      problem:
        ready < desiredReplicas &&
        `Only ${ready} of ${desiredReplicas} replicas of ${name} are ready.`,
      remedy:
        'Wait until every replica is ready, or repair those that are not.',
    }),
    checkOf('no-rollout', {
      fine: `No rollout of ${name} is in progress.`,
      problem: rolloutInProgress && `A rollout of ${name} is in progress.`,
      remedy: 'Wait for the rollout to finish.',
    }),
    checkOf('replicas-allowed', {
      fine: `The blast radius allows ${allowed} of ${desiredReplicas} replicas.`,
      problem:
        allowed === 0 &&
        `A bound of ${describeReplicaBound(
          bound,
        )} allows none of the ${desiredReplicas} replicas of ${name}.`,
      remedy:
        'Run more replicas, or let the constraints allow a number of them: blastRadius.replicas: { count: 1 }.',
    }),
  ];
}
