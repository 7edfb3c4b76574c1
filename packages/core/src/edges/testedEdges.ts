import {
  DrillEvidence,
  TestedEdge,
  Topology,
} from '@faultline/plugin-chaos-common';
import { strengthOf, trialsOf } from '../topology/edgeTrials';

/** The edges from and to a service, each with its evidence, so that both owners see the same. */
export function testedEdges(
  service: string,
  topology: Topology,
  evidence: DrillEvidence[],
  now: Date,
): TestedEdge[] {
  const trials = evidence.flatMap(trialsOf);
  const refs = new Map(
    topology.services.map(({ id, entityRef }) => [id, entityRef]),
  );
  const own = topology.edges.filter(
    ({ from, to }) => from === service || to === service,
  );
  // One pair of services can have both a synchronous and an async edge.
  const pairs = new Map(
    own.map(edge => [JSON.stringify([edge.from, edge.to]), edge]),
  );
  return [...pairs.values()].map(({ from, to }) => {
    const { strength, trial } = strengthOf(
      trials.filter(
        ({ test }) => test.dependent === from && test.dependency === to,
      ),
      now,
    );
    return {
      dependent: from,
      dependency: to,
      entityRef: refs.get(from === service ? to : from),
      strength,
      test: trial && {
        ...trial.test,
        drillId: trial.drillId,
        entityRef: refs.get(trial.service),
        faultType: trial.faultType,
        environment: trial.environment,
        at: trial.at,
      },
    };
  });
}
