import { spanOf } from '@faultline/plugin-chaos-common';
import {
  baselineSeconds,
  drainSeconds,
  DrillScope,
  wholeReadingSeconds,
} from '../drills/DrillScope';
import { formatShare } from '../text/format';
import { latencyFloorMs } from '../drills/Guards';

/** From each step's scope: what healthy means and what will stop the drill, in sentences, and how long it should take. */
export function describePlan(scopes: DrillScope[]): {
  hypothesis: string[];
  guards: string[];
  estimatedSeconds: number;
} {
  const [scope] = scopes;
  const { experiment, settings, timing } = scope;
  const isOne = scopes.length === 1;
  const {
    minSuccessRate,
    maxP95Ms,
    maxP99Ms,
    minThroughputShare,
    maxQueueLag,
  } = experiment.hypothesis;
  const { guards, recovery } = settings;
  const judged = scope.watched
    .filter(member => member.judged)
    .map(member => member.service);
  const hypothesis = [
    `At least ${formatShare(minSuccessRate)} of requests succeed, for users${
      judged.length > 0 ? ` and at ${judged.join(', ')}` : ''
    }.`,
    'No route fails on its own, however rare it is.',
    maxP95Ms !== undefined && `p95 latency stays within ${maxP95Ms} ms.`,
    maxP99Ms !== undefined && `p99 latency stays within ${maxP99Ms} ms.`,
    minThroughputShare !== undefined &&
      `Throughput stays above ${formatShare(
        minThroughputShare,
      )} of the baseline.`,
    maxQueueLag !== undefined &&
      `At most ${maxQueueLag} messages wait in a queue.`,
    ...scopes.map(
      ({ step }) =>
        step.consumer &&
        `The backlog of ${step.target.service} is gone within ${drainSeconds(
          scope,
        )} s of the fault's end.`,
    ),
    `Afterwards everything returns to within ${formatShare(
      recovery.tolerance,
    )} of the baseline, and stays there for ${recovery.holdSeconds} s.`,
  ];
  return {
    hypothesis: hypothesis.flatMap(sentence => sentence || []),
    guards: [
      `More than ${formatShare(
        experiment.blastRadius.maxErrorRate,
      )} of users' requests fail.`,
      ...new Set(
        scopes.map(({ replicas: { allowed, total }, step }) =>
          allowed < total
            ? `More than ${allowed} of ${total} replicas${
                isOne ? '' : ` of ${step.target.service}`
              } are affected.`
            : 'More replicas are affected than were planned.',
        ),
      ),
      'The fault reaches a replica outside the plan.',
      `p99 latency stays above ${latencyFloorMs(scope)} ms and ${
        guards.latencyFactor
      } times the baseline for ${guards.latencySeconds} s.`,
      'Another service in reach breaks its own objective.',
      `Signals go dark for ${guards.darkSeconds} s.`,
      `${
        isOne ? 'The fault outlives its' : 'The faults outlive their'
      } maximum of ${experiment.blastRadius.maxDurationSeconds} s.`,
      ...(isOne ? [] : ['A step no longer passes its checks when it is due.']),
      'Anyone presses Stop.',
    ],
    estimatedSeconds: Math.ceil(
      baselineSeconds(scope) +
        spanOf(scopes.map(({ step }) => step)) +
        wholeReadingSeconds(timing) +
        recovery.holdSeconds,
    ),
  };
}
