import { Check, Sample } from '@faultline/plugin-chaos-common';
import { Backlog, BACKLOG_MARGIN } from './Backlog';
import { checkOf } from './baselineChecks';
import { DrillScope } from './DrillScope';

function unsteadiness(
  { baseline, usual }: Backlog,
  { experiment, step }: DrillScope,
): string | undefined {
  const { service } = step.target;
  const { maxQueueLag = Infinity } = experiment.hypothesis;
  const third = Math.ceil(baseline.length / 3);
  const early = Math.max(...baseline.slice(0, third));
  const late = Math.min(...baseline.slice(-third));
  if (late > early + BACKLOG_MARGIN)
    return `Without any fault, the backlog of ${service} grew from ${early} to ${late} messages.`;
  return usual.most > maxQueueLag
    ? `Without any fault, ${usual.most} messages waited for ${service}, and at most ${maxQueueLag} may.`
    : undefined;
}

/** Whether the baseline showed a consumer's backlog, and the consumer keeping up with it. */
export function backlogChecks(samples: Sample[], scope: DrillScope): Check[] {
  const { consumer, target } = scope.step;
  if (!consumer) return [];
  const { broker, queues } = consumer;
  const backlog = Backlog.of(samples, scope);
  if (!backlog)
    return [
      {
        id: 'baseline-backlog',
        passed: false,
        message: `Neither ${broker} nor ${
          target.service
        } shows how many messages wait${
          queues.length > 0 ? ` in ${queues.join(', ')}` : ''
        }.`,
        remedy: `Let the environment's signals read the metrics of ${broker}. If its gauge has another name, give that in queueLagMetrics, or write queries.queueLag.`,
      },
    ];
  return [
    checkOf('baseline-backlog', {
      fine: `${target.service} keeps up: at most ${backlog.usual.most} messages wait at ${backlog.source}.`,
      problem: unsteadiness(backlog, scope),
      remedy: `Check that ${target.service} is consuming, or lower the rate of the workload.`,
    }),
  ];
}
