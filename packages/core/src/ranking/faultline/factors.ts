import { Factor } from '@faultline/plugin-chaos-common';
import { EVIDENCE_LIFETIME_DAYS } from '../../topology/evidence';
import { anyOf, largest, sum } from '../../math/numbers';
import { counted, listed, percent, sentence } from '../../text/wording';
import { DrillTarget, ServiceFacts } from './drillTargets';
import { doesNotRun } from '../../topology/whereItRuns';
import { TrafficNode } from './trafficGraph';

/** No factor reaches zero: nothing is ever shown to be safe. */
const LEAST_CONSEQUENCE = 0.0001;
const LEAST_LIKELIHOOD = 0.3;
const LEAST_UNCERTAINTY = 0.1;
/** What each target with a standing failure adds to the likelihood. */
const FAILURE_LIKELIHOOD = 0.4;
/** A library fails only inside the services that use it. */
const NOT_RUNNING_DISCOUNT = 0.1;

/** A factor, with its gist as a clause for the place's sentence. */
export type ExplainedFactor = Factor & { gist: string };

function entryDetails({ entryShare, entryCounted }: TrafficNode): string[] {
  if (entryShare === 0) return [];
  const share = percent(entryShare);
  return [
    entryCounted
      ? `Traces show ${share} of all traffic entering here.`
      : `No trace counts its traffic, so ${share} of all traffic is presumed to enter here.`,
  ];
}

function dependentDetails({ dependents }: TrafficNode): string[] {
  const wording = {
    hard: 'Shown to fail with it',
    untested: 'Not yet shown to survive without it',
    soft: 'Shown to survive without it',
  };
  return Object.entries(wording).flatMap(([strength, words]) => {
    const names = dependents
      .filter(({ edge }) => edge.strength === strength)
      .map(({ edge }) => (edge.async ? `${edge.from} (async)` : edge.from));
    return names.length > 0 ? `${words}: ${listed(names)}.` : [];
  });
}

export function consequenceFactor(
  node: TrafficNode,
  share: number,
): ExplainedFactor {
  const value = Math.min(1, Math.max(LEAST_CONSEQUENCE, share));
  return {
    id: 'consequence',
    label: 'Consequence',
    value,
    gist: `its failure is estimated to reach ${percent(
      value,
    )} of user-facing traffic`,
    details: [...entryDetails(node), ...dependentDetails(node)],
  };
}

function workloadClause({ node, weaknesses }: ServiceFacts): string {
  if (doesNotRun(node.service)) return 'it does not run by itself';
  if (!weaknesses.known) return 'how it is deployed is unknown';
  if (!weaknesses.replicasKnown && weaknesses.found.length === 0)
    return 'how many replicas it runs is unknown';
  return weaknesses.found.length > 0
    ? `it has ${listed(
        weaknesses.found.map(({ words }) => words),
        4,
      )}`
    : 'its deployment shows no weakness';
}

function failureClause({
  dependency,
  failures: [failure],
}: DrillTarget): string {
  const edge = dependency ? ` on its edge to ${dependency}` : '';
  return `it failed ${
    failure.marked ? 'a sweep' : `a ${failure.faultType} drill`
  }${edge} in ${failure.environment}`;
}

export function likelihoodFactor(
  facts: ServiceFacts,
  targets: DrillTarget[],
): ExplainedFactor {
  const { service } = facts.node;
  const pressure = facts.pressureOn(service.id);
  const failed = targets.filter(target => target.failures.length > 0);
  const incidents =
    pressure.count > 0
      ? [
          `it has had ${counted(pressure.count, 'incident')}${
            pressure.count > 1 && pressure.main
              ? ` (mainly ${pressure.main.type})`
              : ''
          }`,
        ]
      : [];
  const clauses = [
    ...failed.slice(0, 5).map(failureClause),
    ...incidents,
    workloadClause(facts),
  ];
  return {
    id: 'likelihood',
    label: 'Likelihood',
    value:
      anyOf([
        LEAST_LIKELIHOOD,
        pressure.value,
        facts.weaknesses.value,
        ...failed.map(() => FAILURE_LIKELIHOOD),
      ]) * (doesNotRun(service) ? NOT_RUNNING_DISCOUNT : 1),
    gist: clauses.slice(0, 2).join('; '),
    details: [
      ...clauses.map(sentence),
      ...(pressure.count > 0 ? [] : ['No incident is on record.']),
    ],
  };
}

function evidenceClause(targets: DrillTarget[]): string {
  const drilled = targets.filter(target => target.recentDrills.length > 0);
  const [stale] = targets
    .flatMap(target => target.outdatedPasses)
    .sort((a, b) => b.at.localeCompare(a.at));
  const hasFreshPass = targets.some(target => target.assurance > 0);
  const isLastWord =
    stale &&
    !drilled.some(({ recentDrills }) =>
      recentDrills.some(({ at }) => at > stale.at),
    );
  if (isLastWord && !hasFreshPass)
    return `its last pass is stale, because ${
      stale.change ?? 'it has changed'
    }`;
  if (drilled.length === 0)
    return `no drill has tested it in the last ${EVIDENCE_LIFETIME_DAYS} days`;
  const held = targets.filter(target => target.assurance > 0).length;
  return `recent drills show ${held} of its ${counted(
    targets.length,
    'target',
  )} holding`;
}

/** A failed target stays as open as an untested one, so that a failure never lowers a risk. */
export function uncertaintyFactor(targets: DrillTarget[]): ExplainedFactor {
  const promises = targets.map(target => target.promise);
  const open = targets.map(target => target.promise * (1 - target.assurance));
  const openShare =
    (largest(open) / largest(promises) + sum(open) / sum(promises)) / 2;
  const untested = targets
    .filter(
      target => target.recentDrills.length === 0 && target.faults.length > 0,
    )
    .map(({ dependency }) =>
      dependency ? `its edge to ${dependency}` : 'the service itself',
    );
  const gist = evidenceClause(targets);
  return {
    id: 'uncertainty',
    label: 'Lack of evidence',
    value: anyOf([LEAST_UNCERTAINTY, openShare]),
    gist,
    details: [
      sentence(gist),
      ...(untested.length > 0 ? [`Still to test: ${listed(untested)}.`] : []),
    ],
  };
}
