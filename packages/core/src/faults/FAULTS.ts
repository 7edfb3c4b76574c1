import {
  BasicFault,
  BasicFaultType,
  Experiment,
  Fault,
} from '@faultline/plugin-chaos-common';
import { Aim, FaultDescriptor } from './FaultDescriptor';
import { isScenario, SCENARIOS } from './scenarios';

const addTimeout = ({ calls }: Aim): string =>
  `Give the ${calls} a timeout well inside the latency bound, and a fallback for when it runs out.`;
const addRetry = ({ calls }: Aim): string =>
  `Retry the ${calls} where that is safe, with backoff, and fall back when the retries fail.`;
const addFallback = ({ service, dependency = 'a dependency' }: Aim): string =>
  `Give ${service} a fallback for when ${dependency} cannot be reached, such as a cached or reduced answer.`;

const KILL = {
  lack: ({ callee }: Aim): string =>
    `no retry or fallback for when a replica of ${callee} is lost`,
  remedy: ({ service }: Aim): string =>
    `Run at least two replicas of ${service}, and let its callers retry a failed connection or fall back.`,
  replicas: 'killed',
} as const;

export const FAULTS: {
  [Type in BasicFaultType]: FaultDescriptor<
    Extract<BasicFault, { type: Type }>
  >;
} = {
  'pod-kill': {
    ...KILL,
    title: ({ service }, { times }) =>
      times > 1 ? `Kill ${service} ${times} times` : `Kill ${service}`,
    question:
      'Shows whether users notice a lost replica, and how soon it is replaced.',
    firstEffect: 'fail until the lost replica is out of rotation or replaced',
  },
  'pod-failure': {
    title: ({ service }) => `Make ${service} stop serving`,
    question: 'Shows whether traffic moves away from a replica that hangs.',
    firstEffect: 'fail wherever they reach a replica that serves nothing',
    lack: ({ callee }) => `no fallback for when ${callee} stops serving`,
    remedy: ({ service }) =>
      `Give ${service} a readiness probe and at least two replicas, and its callers a timeout with a fallback.`,
    replicas: 'hung',
  },
  'container-kill': {
    ...KILL,
    title: ({ service }) => `Kill a container of ${service}`,
    question: 'Shows whether users notice a crash and restart in place.',
    firstEffect: 'fail while the container restarts',
  },
  'cpu-stress': {
    title: ({ service }) => `Stress the CPU of ${service}`,
    question: 'Shows whether it keeps up when it is short of CPU.',
    firstEffect: 'queue for CPU and slow down',
    remedy: ({ service }) =>
      `Give ${service} more CPU or more replicas, or let it shed load.`,
    dial: {
      parameter: 'loadPercent',
      weakest: 25,
      describe: value => `${value}% CPU load`,
    },
    slows: true,
  },
  'memory-pressure': {
    title: ({ service }, { percentOfLimit }) =>
      `Fill the memory of ${service} to ${percentOfLimit}%`,
    question: 'Shows whether it stays up close to its memory limit.',
    firstEffect: 'slow down, and fail if the replica runs out of memory',
    remedy: ({ service }) =>
      `Raise the memory limit of ${service}, or bound what it keeps in memory.`,
    dial: {
      parameter: 'percentOfLimit',
      weakest: 20,
      describe: value => `memory at ${value}% of its limit`,
    },
    slows: true,
  },
  'disk-fill': {
    title: ({ service }, { megabytes }) =>
      `Write ${megabytes} MB to the disk of ${service}`,
    question: 'Shows whether it keeps serving while its disk fills.',
    firstEffect: 'fail where they need to write',
    remedy: ({ service }) =>
      `Let ${service} keep serving when it cannot write, and bound what it stores.`,
    dial: {
      parameter: 'megabytes',
      weakest: 50,
      describe: value => `${value} MB written to disk`,
    },
  },
  latency: {
    title: ({ calls }, { latencyMs }) => `Add ${latencyMs} ms to ${calls}`,
    question: 'Shows whether slow calls are absorbed, or passed on to users.',
    firstEffect: 'take longer, and hold their connections meanwhile',
    lack: ({ callee }, { latencyMs }) =>
      `no timeout with a fallback for when ${callee} is ${latencyMs} ms slower`,
    remedy: addTimeout,
    dial: {
      parameter: 'latencyMs',
      weakest: 100,
      describe: value => `${value} ms of latency`,
    },
    slows: true,
  },
  'packet-loss': {
    title: ({ calls }, { lossPercent }) =>
      `Drop ${lossPercent}% of packets on ${calls}`,
    question: 'Shows whether timeouts and retries cope with a lossy network.',
    firstEffect: 'wait for retransmissions, and some time out',
    lack: ({ callee }) =>
      `no retry or fallback for when packets to ${callee} are lost`,
    remedy: addRetry,
    dial: {
      parameter: 'lossPercent',
      weakest: 5,
      describe: value => `${value}% packet loss`,
    },
    slows: true,
  },
  partition: {
    title: ({ service, dependency = 'everything it calls' }) =>
      `Cut ${service} off from ${dependency}`,
    question:
      'Shows whether there is a fallback when calls cannot get through.',
    firstEffect: 'do not get through',
    lack: ({ dependency }) =>
      dependency && `no fallback for when ${dependency} cannot be reached`,
    remedy: addFallback,
    isOutbound: true,
  },
  'connection-timeout': {
    title: ({ calls }) => `Leave ${calls} unanswered`,
    question:
      'Shows whether calls have a timeout, and what happens when it runs out.',
    firstEffect: 'get no answer until the caller gives up',
    lack: ({ callee }) =>
      `no timeout with a fallback for when ${callee} does not answer`,
    remedy: addTimeout,
  },
  'dns-failure': {
    title: ({ service, dependency }) =>
      dependency
        ? `Fail the DNS lookups of ${dependency} in ${service}`
        : `Fail every DNS lookup in ${service}`,
    question:
      'Shows what happens when new connections cannot find their address.',
    firstEffect: 'fail once a new connection is needed',
    lack: ({ dependency }) =>
      dependency && `no fallback for when ${dependency} cannot be looked up`,
    remedy: addFallback,
    isOutbound: true,
  },
  'http-error': {
    title: ({ calls }, { percent, status }) =>
      `Answer ${percent}% of ${calls} with HTTP ${status}`,
    question:
      'Shows whether failed calls are retried or covered by a fallback.',
    firstEffect: 'get wrong answers',
    lack: ({ callee }, { status }) =>
      `no fallback for when ${callee} answers HTTP ${status}`,
    remedy: addRetry,
    dial: {
      parameter: 'percent',
      weakest: 5,
      describe: value => `${value}% of errors`,
    },
  },
  application: {
    title: ({ service }, { name }) => `Cause ${name} in ${service}`,
    question: 'Shows whether a stuck run is noticed and ended.',
    firstEffect: 'wait on a run that never ends',
    remedy: ({ service }) =>
      `Give the work of ${service} a time limit, and an answer for when it is passed.`,
  },
};

const SWEEP: FaultDescriptor = {
  title: ({ service }) => `Sweep the calls behind ${service}`,
  question: 'Tries every fault on every call, on marked requests only.',
  firstEffect: 'fail, hang or slow down for marked requests',
  remedy: addFallback,
};

/** A scenario has the descriptor of the fault that it stands for. */
export function descriptorOf({ type }: Pick<Fault, 'type'>): FaultDescriptor {
  if (type === 'sweep') return SWEEP;
  return FAULTS[isScenario(type) ? SCENARIOS[type].fault.type : type];
}

export function aimOf({ service, dependency }: Experiment['target']): Aim {
  return {
    service,
    dependency,
    callee: dependency ?? service,
    calls: dependency
      ? `calls from ${service} to ${dependency}`
      : `calls to ${service}`,
  };
}
