import { NETWORK_FAULT_TYPES } from '@faultline/plugin-chaos-common';
import { drillIdIn, faultName, FaultPlan } from '@faultline/plugin-chaos-node';
import type { V1Pod } from '@kubernetes/client-node';
import { faultContainer } from '../containers/faultContainer';
import {
  ContainerState,
  EvictionState,
  FaultState,
  PodRef,
} from '../FaultState';
import { FaultOf } from '../protocol';
import { ContainerPlan } from './ContainerPlan';
import { containerInstructions, evictionInstructions } from './instructions';
import { planNetworkFault } from './planNetworkFault';
import { planResourceFault } from './planResourceFault';
import { CannotInject, PodFacts, victimsOf } from './PodFacts';

export interface RunnerSettings {
  environment: string;
  toolboxImage?: string;
  maxContainersPerPod: number;
}

export type Plan = Omit<FaultPlan, 'state'> & { state: FaultState };

export function podRef({ metadata }: V1Pod): PodRef {
  return { name: metadata!.name!, uid: metadata!.uid! };
}

function planEviction(
  { times, intervalSeconds }: FaultOf<'pod-kill'>,
  facts: PodFacts,
): Plan {
  const { drillId, target, deadline } = facts.request;
  const victims = victimsOf(facts);
  const state: EvictionState = {
    method: 'eviction',
    drillId,
    workload: target.deployment,
    pods: victims.map(podRef),
    bystanders: facts.target.pods
      .filter(pod => !victims.includes(pod))
      .map(pod => podRef(pod).uid),
    times,
    intervalSeconds,
    deadline,
  };
  return {
    state,
    ...evictionInstructions(state),
    notes: [
      'Pods are evicted with 1 s to shut down, and only as far as their disruption budget allows.',
      ...(times > 1
        ? [
            `Their replacements are evicted in turn, once they are ready and ${intervalSeconds} s have passed: ${times} times in all.`,
          ]
        : []),
    ],
  };
}

function planInPod(facts: PodFacts, pod: V1Pod): ContainerPlan {
  const { fault } = facts.request;
  if (pod.spec?.os?.name === 'windows')
    throw new CannotInject(
      `${podRef(pod).name} runs on Windows, and the toolbox needs Linux.`,
      'Use pod-kill.',
    );
  switch (fault.type) {
    case 'pod-kill':
    case 'application':
      throw new CannotInject(
        'Only the application itself can do this fault.',
        'Configure the hook runner for it.',
      );
    case 'container-kill':
    case 'cpu-stress':
    case 'memory-pressure':
    case 'disk-fill':
      return planResourceFault(fault, pod);
    default:
      return planNetworkFault(fault, facts, pod);
  }
}

function countContainers(
  pod: V1Pod,
  { maxContainersPerPod }: RunnerSettings,
): number {
  const count = (pod.spec?.ephemeralContainers ?? []).filter(({ name }) =>
    drillIdIn(name),
  ).length;
  if (count < maxContainersPerPod) return count;
  const { name, namespace } = pod.metadata!;
  throw new CannotInject(
    `${name} holds ${count} containers from earlier drills, which is the most allowed, and Kubernetes cannot remove them.`,
    `Replace the pod, by a pod-kill drill or with: kubectl delete pod -n ${namespace} ${name}`,
  );
}

export function planContainer(
  facts: PodFacts,
  settings: RunnerSettings,
  now: number,
  planIn: (pod: V1Pod) => ContainerPlan = pod => planInPod(facts, pod),
): Plan {
  const { drillId, target, deadline, fault } = facts.request;
  const victims = victimsOf(facts);
  // Every pod must allow it. They share a template, so one plan serves all.
  const [plan] = victims.map(pod => planIn(pod));
  const image = settings.toolboxImage;
  if (!image) {
    throw new CannotInject(
      `${
        plan.spec.kind === 'sweep' ? 'A sweep' : fault.type
      } needs the toolbox image.`,
      `Build it from the Kubernetes module's toolbox/Dockerfile, and set chaos.environments.${settings.environment}.toolboxImage.`,
    );
  }
  const held = Math.max(...victims.map(pod => countContainers(pod, settings)));
  const seconds = Math.ceil((Date.parse(deadline) - now) / 1000);
  const state: ContainerState = {
    method: 'container',
    namespace: target.deployment.namespace,
    pods: victims.map(podRef),
    container: faultContainer(image, plan, {
      name: faultName(drillId),
      mode: 'wait',
      seconds,
      deadline,
    }),
    userFrom: plan.userFrom,
    follows: plan.follows,
  };
  // The sweeper ends whatever is named after a drill that it does not know.
  const byHand = faultContainer(image, plan, {
    name: `faultline-manual-${drillId.slice(0, 8)}`,
    mode: 'start',
    seconds: fault.durationSeconds,
  });
  return {
    state,
    ...containerInstructions(state, byHand),
    notes: [
      ...plan.notes,
      ...(plan.userFrom
        ? [
            `It runs as the user of ${plan.userFrom}, which a further container first reads from its process. To apply the manifest by hand, put that user in runAsUser.`,
          ]
        : []),
      `A finished ephemeral container stays listed in each pod until the pod is replaced. This is number ${
        held + 1
      } of at most ${settings.maxContainersPerPod}.`,
    ],
  };
}

/** Throws `CannotInject` where the fault cannot be done, or not safely. */
export function planFault(
  facts: PodFacts,
  settings: RunnerSettings,
  now: number,
): Plan {
  const { fault, dependency } = facts.request;
  if (dependency && !NETWORK_FAULT_TYPES.includes(fault.type)) {
    throw new CannotInject(
      `${fault.type} cannot be aimed at one dependency.`,
      'Aim it at the service.',
    );
  }
  return fault.type === 'pod-kill'
    ? planEviction(fault, facts)
    : planContainer(facts, settings, now);
}
