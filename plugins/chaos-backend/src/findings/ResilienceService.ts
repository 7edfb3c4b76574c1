import { setImmediate as nextTurn } from 'node:timers/promises';
import { Clock } from '@faultline/connectors';
import {
  drillableDependencies,
  judgeGate,
  passesOf,
  resilienceScore,
  testedEdges,
  whyUntied,
} from '@faultline/core';
import {
  DrillEvidence,
  Resilience,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { GateStanding } from '../gate/planGate';
import { PolicyJudge } from '../gate/PolicyJudge';
import { DrillContext } from '../preflight/DrillContext';
import { surroundings } from '../ranking/surroundings';
import { EvidenceStore, REMOVED } from './EvidenceStore';
import { FindingStore } from './FindingStore';
import { StaticChecks } from './StaticChecks';

/** An environment narrows the gate alone. `revision` is the one that the asking pipeline has deployed. */
export interface GateQuestion {
  environment?: string;
  revision?: string;
}

interface ResilienceOptions {
  context: Pick<DrillContext, 'environments'>;
  clock: Clock;
  findings: FindingStore;
  evidence: EvidenceStore;
  checks: StaticChecks;
  policies: PolicyJudge;
  topology(): Promise<Topology>;
  rerank(): Promise<void>;
}

/** A service's score, gate, passes and tested edges, against its workload as it runs now. */
export class ResilienceService {
  constructor(private readonly options: ResilienceOptions) {}

  /** The scores of many services. It asks no environment, and goes by their last static checks. */
  async scores(services: Service[]): Promise<Map<string, number>> {
    const { clock, evidence, findings } = this.options;
    const topology = await this.options.topology();
    const around = surroundings(topology);
    const near = services.flatMap(({ id }) =>
      around(id).services.map(each => each.id),
    );
    const { drills } = await evidence.read(topology, [...new Set(near)]);
    const drillsOf = Map.groupBy(drills, drill => drill.service);
    const findingsOf = Map.groupBy(
      await findings.standing(services.map(({ entityRef }) => entityRef!)),
      finding => finding.entityRef,
    );
    const now = new Date(clock.now());
    const scores = new Map<string, number>();
    for (const { id, entityRef } of services) {
      const own = around(id);
      const nearDrills = own.services
        .flatMap(each => drillsOf.get(each.id) ?? [])
        .sort((a, b) => a.at.localeCompare(b.at));
      const facts = {
        service: id,
        dependencies: drillableDependencies(own, id),
        drills: drillsOf.get(id) ?? [],
        edges: testedEdges(id, own, nearDrills, now),
        findings: findingsOf.get(entityRef!) ?? [],
      };
      scores.set(id, resilienceScore(facts, now).value);
      await nextTurn();
    }
    return scores;
  }

  async of(service: Service, asked: GateQuestion = {}): Promise<Resilience> {
    const { lacks, findings, ...resilience } = await this.examine(
      service,
      asked,
    );
    return resilience;
  }

  async examine(
    service: Service,
    { environment, revision }: GateQuestion,
  ): Promise<Resilience & GateStanding> {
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
    const doubtAbout = (drill: DrillEvidence): string | undefined => {
      const silence = this.options.context.environments.has(drill.environment)
        ? unanswered.get(drill.environment)
        : 'it is no longer configured';
      return silence
        ? `${drill.environment} could not be asked whether the workload has changed (${silence})`
        : whyUntied(drill, present, revision);
    };
    const passes = passesOf(own, present, now).map(pass => ({
      ...pass,
      stale:
        pass.stale ??
        doubtAbout(own.find(({ drillId }) => drillId === pass.drillId)!),
    }));
    const { lacks, ...demanded } = await this.options.policies.judge({
      service,
      topology,
      environment,
      drills,
      findings,
      whyStale: pass =>
        passesOf([pass], present, now)[0].stale ?? doubtAbout(pass),
      hasLeft: where =>
        !this.options.context.environments.has(where) ||
        present.revisionSince(id, where, '') === REMOVED,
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
        ...demanded,
      }),
      passes,
      edges,
      lacks,
      findings,
    };
  }
}
