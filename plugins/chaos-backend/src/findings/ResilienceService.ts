import { Clock } from '@faultline/connectors';
import {
  drillableDependencies,
  judgeGate,
  passesOf,
  resilienceScore,
  testedEdges,
  whyUntied,
} from '@faultline/core';
import { Resilience, Service, Topology } from '@faultline/plugin-chaos-common';
import { DrillContext } from '../preflight/DrillContext';
import { EvidenceStore } from './EvidenceStore';
import { FindingStore } from './FindingStore';
import { StaticChecks } from './StaticChecks';

interface ResilienceOptions {
  context: Pick<DrillContext, 'environments'>;
  clock: Clock;
  findings: FindingStore;
  evidence: EvidenceStore;
  checks: StaticChecks;
  topology(): Promise<Topology>;
  rerank(): Promise<void>;
}

/** A service's score, gate, passes and tested edges, against its workload as it runs now. */
export class ResilienceService {
  constructor(private readonly options: ResilienceOptions) {}

  /** An environment narrows the gate alone. `revision` is the one that the asking pipeline has deployed. */
  async of(
    service: Service,
    { environment, revision }: { environment?: string; revision?: string } = {},
  ): Promise<Resilience> {
    const { clock, checks, evidence, rerank } = this.options;
    const { id } = service;
    const entityRef = service.entityRef!;
    const { unanswered, hasNewRevision } = await checks.check(service);
    if (hasNewRevision) await rerank();

    const topology = await this.options.topology();
    const neighbours = topology.edges.flatMap(({ from, to }) =>
      from === id || to === id ? [from, to] : [],
    );
    const { drills, present } = await evidence.read(topology, [
      ...new Set([id, ...neighbours]),
    ]);
    const own = drills.filter(drill => drill.service === id);
    const findings = await this.options.findings.standing(entityRef);
    const now = new Date(clock.now());
    const passes = passesOf(own, present, now).map(pass => {
      const silence = this.options.context.environments.has(pass.environment)
        ? unanswered.get(pass.environment)
        : 'it is no longer configured';
      const drill = own.find(({ drillId }) => drillId === pass.drillId)!;
      const doubt = silence
        ? `${pass.environment} could not be asked whether the workload has changed (${silence})`
        : whyUntied(drill, present, revision);
      return { ...pass, stale: pass.stale ?? doubt };
    });
    const edges = testedEdges(id, topology, drills, now);
    return {
      service: id,
      score: resilienceScore(
        {
          service: id,
          dependencies: drillableDependencies(topology, id),
          drills: own,
          edges,
          findings,
        },
        now,
      ),
      gate: judgeGate({
        service: id,
        entityRef,
        environment,
        passes,
        findings,
      }),
      passes,
      edges,
    };
  }
}
