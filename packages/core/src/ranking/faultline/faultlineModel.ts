import { DrillEvidence } from '@faultline/plugin-chaos-common';
import { isTotalLoss, trialsOf } from '../../topology/edgeTrials';
import { Model, ModelInput, Score } from '../Model';
import { roundScore, sum } from '../../math/numbers';
import { counted, sentence } from '../../text/wording';
import { consequences } from './consequences';
import { drillTargets, ServiceFacts } from './drillTargets';
import {
  consequenceFactor,
  likelihoodFactor,
  uncertaintyFactor,
} from './factors';
import { IncidentPressure, incidentPressure } from './incidentPressure';
import { staticWeaknesses } from './staticWeaknesses';
import { suggestDrill } from './suggestDrill';
import { trafficGraph } from './trafficGraph';

/** A caller that survived the loss of a service has passed on its edge to that service. */
function withCallersPasses(drill: DrillEvidence): DrillEvidence[] {
  if (drill.dependency || !isTotalLoss(drill)) return [drill];
  const passes = trialsOf(drill)
    .filter(trial => trial.hypothesisHeld)
    .map(({ test, ...trial }) => ({
      ...trial,
      service: test.dependent,
      dependency: test.dependency,
    }));
  return [drill, ...passes];
}

function score(facts: ServiceFacts, failingShare: number, now: Date): Score {
  const targets = drillTargets(facts, now);
  const consequence = consequenceFactor(facts.node, failingShare);
  const likelihood = likelihoodFactor(facts, targets);
  const uncertainty = uncertaintyFactor(targets);
  const factors = [consequence, likelihood, uncertainty];
  return {
    service: facts.node.service.id,
    // The geometric mean orders as the product does, on a scale that can be read.
    risk: roundScore(
      Math.cbrt(consequence.value * likelihood.value * uncertainty.value),
    ),
    blastRadius: roundScore(consequence.value),
    fragility: roundScore(likelihood.value),
    ...suggestDrill(targets),
    reasoning: sentence(factors.map(({ gist }) => gist).join('; ')),
    breakdown: factors.map(({ id, label, value, details }) => ({
      id,
      label,
      value: roundScore(value),
      details,
    })),
  };
}

/** Consequence, likelihood and lack of evidence, as docs/ranking.md describes them. */
export function faultlineModel(input: ModelInput): ReturnType<Model> {
  const nodes = trafficGraph(input);
  const failingShares = consequences(nodes);
  const evidence = input.evidence.map(withCallersPasses);
  const drills = Map.groupBy(evidence.flat(), each => each.service);
  const deployed = Map.groupBy(input.deployments, each => each.service);
  const pressures = new Map<string, IncidentPressure>();
  for (const { service } of nodes) {
    const incidents = input.incidents.get(service.id) ?? [];
    pressures.set(service.id, incidentPressure(incidents, input.now));
  }
  const scores = nodes.map(node =>
    score(
      {
        node,
        weaknesses: staticWeaknesses(deployed.get(node.service.id) ?? []),
        drills: drills.get(node.service.id) ?? [],
        suggestable: input.suggestable,
        pressureOn: id => pressures.get(id)!,
      },
      failingShares[node.index],
      input.now,
    ),
  );
  const future = sum([...pressures.values()].map(each => each.futureCount));
  return {
    scores,
    warnings:
      future > 0
        ? [`Not counted: ${counted(future, 'incident')} dated in the future.`]
        : [],
  };
}
