import {
  DrillReport,
  Experiment,
  Offers,
} from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';
import { Portal } from '../../support/portal';
import { Lane } from './Lanes';
import { Answer } from './startDoor';

export type NetworkFault =
  | { type: 'partition' | 'connection-timeout' }
  | { type: 'latency'; latencyMs: number };

export interface Scenario {
  fault: NetworkFault;
  /** The fault is on the service `back`. Otherwise it is on the edge to it. */
  onCallee?: boolean;
  /** The weight of each path in Faultline's load. With none, it relies on existing traffic. */
  load: Record<string, number>;
  /** The requests a second that others send to each path, from before the drill until its end. */
  customers?: Record<string, number>;
  /** One customer gets a 500 while the fault is live. */
  strayError?: boolean;
  maxP99Ms?: number;
}

export interface Outcome {
  report: DrillReport;
  /** What all clients got, by the door's count. */
  answers: Answer[];
}

const POLL_MS = 5000;

/** The experiment that the portal offers, with the scenario's fault and paths. Its length and rate stay. */
async function experimentFor(
  portal: Portal,
  { spec, front, back, store }: Lane,
  { fault, onCallee, load, maxP99Ms }: Scenario,
): Promise<Experiment> {
  await store?.untilScraped();
  const query = new URLSearchParams({
    entityRef: (onCallee ? back : front).name,
    environment: spec.name,
  });
  const offered = await waitFor(
    `an offer of ${fault.type} in ${spec.name}`,
    async () => {
      const { offers, forbidden } = await portal.call<Offers>(
        `/experiments?${query}`,
      );
      if (forbidden) throw new Error(forbidden);
      return offers.find(
        ({ experiment }) =>
          experiment.workload.requests.length > 0 &&
          experiment.fault.type === fault.type &&
          experiment.target.dependency === (onCallee ? undefined : back.name),
      )?.experiment;
    },
    { intervalMs: POLL_MS, timeoutMs: 120_000 },
  );
  const requests = Object.entries(load).map(([path, weight]) => ({
    service: front.name,
    method: 'GET' as const,
    path,
    weight,
  }));
  return {
    ...offered,
    fault: { ...offered.fault, ...fault } as Experiment['fault'],
    workload:
      requests.length > 0
        ? { ...offered.workload, requests }
        : { profile: 'existing', rps: 0, requests },
    hypothesis: { ...offered.hypothesis, ...(maxP99Ms && { maxP99Ms }) },
  };
}

export async function runScenario(
  portal: Portal,
  lane: Lane,
  scenario: Scenario,
): Promise<Outcome> {
  const experiment = await experimentFor(portal, lane, scenario);
  // The door notes a failure, so a customer need not.
  const visit = (path: string) =>
    fetch(lane.door.url + path)
      .then(reply => reply.arrayBuffer())
      .catch(() => {});
  lane.door.takeAnswers();
  const customers = Object.entries(scenario.customers ?? {}).map(
    ([path, rps]) => setInterval(visit, 1000 / rps, path),
  );
  try {
    const id = await portal.startDrill(experiment);
    if (scenario.strayError) {
      await portal.until(
        id,
        ({ stage, stageEndsAt }) => stage === 'inject' && stageEndsAt,
        POLL_MS,
      );
      await visit('/broken');
    }
    const report = await portal.until(id, undefined, POLL_MS);
    return { report, answers: lane.door.takeAnswers() };
  } finally {
    customers.forEach(clearInterval);
  }
}

/** A guard's stop with measured harm is a failure too. */
export function conclusionOf({
  verdict,
  hypothesisHeld,
}: DrillReport): 'passed' | 'failed' | 'none' {
  if (verdict === 'passed' || verdict === 'failed') return verdict;
  return verdict === 'aborted' && hypothesisHeld === false ? 'failed' : 'none';
}
