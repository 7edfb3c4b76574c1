import { HttpError } from '@faultline/connectors';
import {
  DrillScope,
  sendsLoad,
  shortestVisibleSeconds,
  withDiscovery,
} from '@faultline/core';
import { SignalDiscovery } from '@faultline/plugin-chaos-common';
import { SignalRequest, SignalSource } from '@faultline/plugin-chaos-node';
import { Checklist } from './Checklist';
import { DrillContext } from './DrillContext';
import { DrillSpec } from './DrillSpec';
import { Located } from './locate';

export interface SignalPlan {
  scope: DrillScope;
  signalRequest: SignalRequest;
  /** Absent where the source offers only its check. */
  discovery?: SignalDiscovery;
}

function requestFor(
  { target, dependency, running }: Located,
  spec: DrillSpec,
): SignalRequest {
  const callers = running.filter(peer =>
    spec.reach.some(
      ({ service, callsTarget }) =>
        callsTarget && service.id === peer.service.id,
    ),
  );
  const from = dependency
    ? [target.deployment]
    : callers.map(peer => peer.deployment);
  return {
    services: running,
    consumer: spec.steps[0].consumer,
    path:
      from.length > 0
        ? {
            from,
            to: dependency ?? target,
            isOnlyCallee: spec.steps[0].callee?.isOnlyCallee,
          }
        : undefined,
  };
}

function checkMeasurable(scope: DrillScope, list: Checklist): void {
  const { experiment, step, timing, watched } = scope;
  const shortest = timing.counted ? 0 : shortestVisibleSeconds(timing);
  const { durationSeconds } = step.fault;
  const isTooShort = durationSeconds < shortest;
  list.add('hypothesis-measurable', {
    fine: 'The hypothesis can be measured beyond the faulted replicas, and the fault is long enough to show.',
    problem:
      (!sendsLoad(experiment) &&
        !watched.some(member => member.judged) &&
        `No caller of ${step.target.service} runs here and the drill sends no load, so only the faulted replicas could be measured.`) ||
      (isTooShort &&
        `A fault of ${durationSeconds} s can slip between scrapes that are ${timing.lagSeconds} s apart.`),
    remedy: `Give the experiment a workload with requests${
      isTooShort ? `, and a fault of at least ${Math.ceil(shortest)} s` : ''
    }.`,
  });
}

/** Asks the environment's source what it has for the services in reach. */
export async function planSignals(
  signals: SignalSource,
  {
    scope,
    located,
    spec,
  }: { scope: DrillScope; located: Located; spec: DrillSpec },
  context: DrillContext,
  list: Checklist,
): Promise<SignalPlan> {
  const { running, target } = located;
  const maxAgeSeconds = scope.settings.maxSignalAgeSeconds;
  const signalRequest = requestFor(located, spec);
  const discovery = await list.ask(
    'signals-fresh',
    'the signals',
    async signal => {
      if (!signals.discover) {
        const judged = running.filter(peer =>
          scope.watched.some(
            each => each.judged && each.service === peer.service.id,
          ),
        );
        const services = judged.length > 0 ? judged : [target];
        list.checks.push(
          ...(await signals.check({ services, maxAgeSeconds }, signal)),
        );
        return undefined;
      }
      signalRequest.corrections = await context.corrections?.of(
        scope.experiment.blastRadius.environment,
        running.map(peer => peer.service.id),
      );
      return signals
        .discover({ ...signalRequest, maxAgeSeconds }, signal)
        .catch(error => {
          if (!(error instanceof HttpError)) throw error;
          list.fail('signals-fresh', error.problem, error.remedy);
          return undefined;
        });
    },
  );
  const found = discovery ? withDiscovery(scope, discovery) : scope;
  if (discovery || !signals.discover) checkMeasurable(found, list);
  return { scope: found, signalRequest, discovery };
}
