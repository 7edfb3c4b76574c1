import {
  checkOf,
  describeReplicaBound,
  replicasAllowed,
} from '@faultline/core';
import { Check, LABELS, ReplicaBound } from '@faultline/plugin-chaos-common';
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

/** Whether the workload is the entity's own, and fit to be drilled. */
export function targetChecks(
  configured: ConfiguredEnvironment,
  target: Required<Peer>,
  bound: ReplicaBound,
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
  return [
    ownerCheck(configured, target),
    checkOf('replicas-ready', {
      fine: `${ready} of ${desiredReplicas} replicas of ${name} are ready.`,
      problem:
        ready < Math.max(desiredReplicas, 1) &&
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
