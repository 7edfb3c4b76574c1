import { listed, Tally } from '@faultline/core';
import {
  Reading,
  ServiceSignal,
  SignalCorrection,
} from '@faultline/plugin-chaos-common';
import { toFoundMetric } from '../discovery/RequestMetric';
import { countsOf, View } from './chooseView';
import { ServiceTraffic } from './ServiceTraffic';

const CORRECT = "or name its counter under Signals in a drill's preview";
const SHARE_COUNTERS =
  "Have its workers share their counters, as by the Prometheus client's multiprocess mode, or give each process an address of its own.";

type Verdict = Pick<ServiceSignal, 'state' | 'message' | 'remedy' | 'blocks'>;

interface Facts {
  source: string;
  reading: Reading | null;
  /** Of its newest counts. */
  ageSeconds: number;
  isStale: boolean;
  mayAppear: boolean;
  /** Whether the source has had the time to show the baseline's load. */
  hasCaughtUp: boolean;
  correction?: SignalCorrection;
}

/** A protocol that a page only announces is followed too, but not worth naming beside one that is served. */
function shownLogs(view: View | undefined): View['logs'] {
  const logs = view?.logs ?? [];
  return logs.some(log => log.hasSeries)
    ? logs.filter(log => log.hasSeries)
    : logs;
}

function withoutView(traffic: ServiceTraffic, facts: Facts): Verdict {
  const { id, found, absence } = traffic;
  const state = 'unrecognised';
  if (found.ambiguity)
    return {
      state,
      blocks: true,
      message: `Several services are called ${id} in ${facts.source}, and nothing tells which is this one: ${found.ambiguity}.`,
      remedy:
        "Name this environment's label and value under matchers in its signals.",
    };
  const jumping = traffic.logsOf('server').find(log => log.jumps);
  if (jumping)
    return {
      state,
      message: `${jumping.metric.counter} of ${id} falls and rises, as when several processes answer at one address.`,
      remedy: SHARE_COUNTERS,
    };
  if (absence && !traffic.isPresent)
    return { state, message: absence.problem, remedy: absence.remedy };
  return {
    state,
    message: `Nothing in ${facts.source} is recognised as a count of the requests to ${id}.`,
    remedy: `Give it a metrics library, add the metrics of a proxy in front of it as a source, ${CORRECT}.`,
  };
}

function hasNoStatus({ logs }: View): boolean {
  const { requests, unknown } = Tally.of(countsOf(logs));
  return requests > 0
    ? unknown === requests
    : logs.every(({ metric }) => metric.hasSeries && !metric.hasStatus);
}

function withView(traffic: ServiceTraffic, view: View, facts: Facts): Verdict {
  const { id, uncountedReplicas } = traffic;
  const { logs, comparison } = view;
  const counters = listed(shownLogs(view).map(log => log.metric.counter));
  if (facts.isStale)
    return {
      state: 'stale',
      blocks: true,
      message: Number.isFinite(facts.ageSeconds)
        ? `The newest counts of ${id} are ${Math.round(
            facts.ageSeconds,
          )} s old.`
        : `${counters} of ${id} has no fresh value that is a number.`,
      remedy: `Check that ${id} is running, and that ${facts.source} still gets its metrics.`,
    };
  if (logs.some(log => log.hasWorkers))
    return {
      state: 'unrecognised',
      message: `Several processes of ${id} answer at one address, each with its own ${counters}, so only some of its requests are seen.`,
      remedy: SHARE_COUNTERS,
    };
  if (uncountedReplicas)
    return {
      state: 'stale',
      blocks: true,
      message: uncountedReplicas.problem,
      remedy: uncountedReplicas.remedy,
    };
  if (hasNoStatus(view))
    return {
      state: 'unrecognised',
      message: `${counters} counts the requests to ${id}, but no label of it tells a failure from a success.`,
      remedy:
        "Add the status to it, or name its status label and failing values under Signals in a drill's preview.",
    };
  if (comparison && !comparison.holdsLoad && facts.hasCaughtUp)
    return {
      state: 'unrecognised',
      message: `${counters} of ${id} counted ${comparison.counted} requests while the baseline sent it ${comparison.sent}.`,
      remedy: `Check that it counts every request and every replica, without sampling, ${CORRECT}.`,
    };
  return facts.reading?.requestRate || logs.some(log => log.hasTraffic)
    ? {
        state: 'measured',
        message: `${id} is read from ${counters} in ${facts.source}.`,
      }
    : {
        state: 'idle',
        message: `${id} is read from ${counters} in ${facts.source}, which shows no requests just now.`,
      };
}

/** What a watch has for a service, in words and in detail. */
export function describeSignal(
  traffic: ServiceTraffic,
  facts: Facts,
): ServiceSignal {
  const view = traffic.views.server;
  const { correction } = facts;
  const isInForce = view?.logs[0].metric.view === 'corrected';
  const verdict = view
    ? withView(traffic, view, facts)
    : withoutView(traffic, facts);
  const { sent = 0, counted = 0 } = view?.comparison ?? {};
  return {
    service: traffic.id,
    ...verdict,
    ...(correction &&
      !isInForce && {
        message: `${verdict.message} Its owner chose ${correction.counter}, which is not there.`,
      }),
    metrics: shownLogs(view).map(log => toFoundMetric(log.metric)),
    choices: traffic.found.choices,
    ...(view?.comparison && { confirmation: { sent, counted } }),
    ...(correction && { correction }),
    ...(!view && facts.mayAppear && { mayAppear: true }),
  };
}
