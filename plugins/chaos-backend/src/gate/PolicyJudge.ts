import {
  Attempt,
  compareWithFile,
  Demand,
  demandsOf,
  drillableDependencies,
  judgeDemand,
  locateProblem,
  titleOfDemand,
  trialsFor,
  YamlFile,
} from '@faultline/core';
import {
  ANNOTATIONS,
  DrillEvidence,
  ExperimentFile,
  Finding,
  Gate,
  GateRequirement,
  Service,
  SourceStatus,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { constraintsFor } from '../constraints/constraintsFor';
import { Drill } from '../drills/state/Drill';
import { ExperimentFolders } from '../files/ExperimentFolders';
import { FileCompleter, movedTo, SweepScope } from '../files/FileCompleter';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { drillsWith, pastExperiments, wholeEvidence } from './pastDrills';
import { PolicyReading, PolicySources, readPolicies } from './readPolicies';
import { whyNarrower } from './whyNarrower';

const MAX_ATTEMPTS = 20;

export interface PolicyJudgeParts extends PolicySources {
  knex: Knex;
  context: DrillContext;
  folders: ExperimentFolders;
  completer: FileCompleter;
  ranking: { statuses(): Promise<SourceStatus[]> };
}

/** A service as the one who asks the gate finds it. */
export interface Situation {
  service: Service;
  topology: Topology;
  environment?: string;
  /** Of the service and its neighbours, oldest first. */
  drills: DrillEvidence[];
  findings: Finding[];
  /** Why a pass says nothing of what runs now. */
  whyStale(pass: DrillEvidence): string | undefined;
  /** Whether it is gone from there, so that no drill could answer a failure. */
  hasLeft(environment: string): boolean;
}

/** A demand that a drill could meet. */
export interface Lack {
  demand: Demand;
  file?: ExperimentFile;
  /** The environment in which a failure waits for a pass. */
  failedIn?: string;
}

export interface PolicyVerdict extends Pick<Gate, 'policies' | 'requirements'> {
  lacks: Lack[];
}

function blocked(
  title: string,
  detail: string,
  requiredBy: string[],
): GateRequirement {
  return { title, status: 'missing', detail, requiredBy, canRun: false };
}

function whyUnknown(
  { service, topology }: Situation,
  sources: SourceStatus[],
): string | undefined {
  const unread = sources.find(
    ({ kind, readAt }) => kind === 'traces' && !readAt,
  );
  if (unread)
    return `The trace source "${unread.name}" has never been read, so the dependencies of ${service.id} are not known yet. The Sources tab says why.`;
  return topology.services.some(({ id }) => id === service.id)
    ? undefined
    : `${service.id} is newer than the topology, so its dependencies are not known yet. Refresh the sources, or wait for that.`;
}

/** A policy that cannot be read, and dependencies that cannot be told, must not pass for nothing being asked. */
async function preconditionsOf(
  readings: PolicyReading[],
  situation: Situation,
  { ranking }: PolicyJudgeParts,
): Promise<GateRequirement[]> {
  const { service, topology } = situation;
  const broken = readings.flatMap(({ entityRef, ...reading }) =>
    'problem' in reading
      ? blocked(`The policy of ${entityRef} is valid`, reading.problem, [
          entityRef,
        ])
      : [],
  );
  const asking = readings
    .filter(each => 'policy' in each && each.policy.requires.softDependencies)
    .map(({ entityRef }) => entityRef);
  if (asking.length === 0) return broken;
  const title = 'Survives the loss of each soft dependency';
  const doubt = whyUnknown(situation, await ranking.statuses());
  if (doubt) return [...broken, blocked(title, doubt, asking)];
  if (drillableDependencies(topology, service.id).length > 0) return broken;
  const none = `Neither the catalog nor traces show any dependency of ${service.id}.`;
  return [...broken, { ...blocked(title, none, asking), status: 'excused' }];
}

/** Holds a service's drills against what its own and its groups' policies ask. */
export class PolicyJudge {
  constructor(private readonly parts: PolicyJudgeParts) {}

  async judge(situation: Situation): Promise<PolicyVerdict> {
    const { service, topology, environment, hasLeft } = situation;
    const { context } = this.parts;
    const readings = await readPolicies(service, this.parts);
    const demands = demandsOf(
      readings.filter(reading => 'policy' in reading),
      drillableDependencies(topology, service.id),
      (await constraintsFor(service, context)).hypothesis,
    );
    const isHere = (item: { environment: string }): boolean =>
      !environment || item.environment === environment;
    const findings = situation.findings.filter(isHere);
    const now = new Date(context.clock.now());
    const requirements = await preconditionsOf(readings, situation, this.parts);
    const lacks: Lack[] = [];
    for (const demand of demands) {
      const file =
        demand.kind === 'experiment'
          ? await this.fileFor(demand, service)
          : undefined;
      const attempts =
        typeof file === 'string'
          ? file
          : await (file
              ? this.runsOf(file, situation)
              : this.lossesFor(demand, situation));
      if (typeof attempts === 'string') {
        requirements.push(
          blocked(titleOfDemand(demand), attempts, demand.requiredBy),
        );
        continue;
      }
      const judged = judgeDemand(
        demand,
        attempts
          .filter(isHere)
          .filter(each => each.hypothesisHeld || !hasLeft(each.environment)),
        findings,
        now,
      );
      requirements.push(judged);
      if (judged.canRun)
        lacks.push({
          demand,
          file: (file as YamlFile<ExperimentFile>)?.value,
          failedIn: attempts.find(
            each => !each.hypothesisHeld && each.drillId === judged.drillId,
          )?.environment,
        });
    }
    return {
      policies: readings.map(({ entityRef, file }) => ({ entityRef, file })),
      requirements,
      lacks,
    };
  }

  private async lossesFor(
    demand: Demand,
    { service, drills, whyStale }: Situation,
  ): Promise<Attempt[]> {
    const attempts = trialsFor(demand, service.id, drills).map(trial => ({
      ...trial,
      stale: trial.hypothesisHeld ? whyStale(trial) : undefined,
    }));
    const ids = attempts
      .filter(({ hypothesisHeld, stale }) => hypothesisHeld && !stale)
      .slice(-MAX_ATTEMPTS)
      .map(({ drillId }) => drillId);
    const experiments = await pastExperiments(this.parts.knex, all =>
      all.whereIn('id', ids),
    );
    return attempts.map(attempt => ({
      ...attempt,
      experiment: experiments.get(attempt.drillId),
    }));
  }

  /** The file, or why there is none. Its name may lack the ending. */
  private async fileFor(
    { name }: Demand,
    service: Service,
  ): Promise<YamlFile<ExperimentFile> | string> {
    try {
      const entries = await this.parts.folders.of(service);
      if (!entries)
        return `${service.id} points at no folder of experiments. Give it the annotation ${ANNOTATIONS.experiments}.`;
      const entry = entries.find(each =>
        [each.name, each.name.replace(/\.\w+$/, '')].includes(name),
      );
      if (!entry)
        return `The folder of ${service.id} has no such file. It has: ${entries
          .map(each => each.name)
          .join(', ')}.`;
      return 'file' in entry ? entry.file : entry.problem;
    } catch (error) {
      return messageOf(error);
    }
  }

  /** The passes that were at least as demanding as the file is now, and the failures of the file itself. Or why that cannot be told. */
  private async runsOf(
    file: YamlFile<ExperimentFile>,
    { service, topology, environment, whyStale }: Situation,
  ): Promise<Attempt[] | string> {
    const { knex, completer } = this.parts;
    const wanted = environment ?? file.value.blastRadius?.environment;
    const past = await pastExperiments(knex, all =>
      all.where({
        service: service.id,
        ...(wanted && { environment: wanted }),
      }),
    );
    const likeness = new Map<string, string>();
    const scopes = new Map<string, SweepScope | string | undefined>();
    for (const [where, runs] of Map.groupBy(
      past,
      ([, { blastRadius }]) => blastRadius.environment,
    )) {
      const moved = movedTo(file.value, where);
      try {
        const grounds = await completer.groundsOf(moved);
        for (const [id, ran] of runs)
          likeness.set(id, compareWithFile(ran, moved, grounds));
        scopes.set(where, await completer.scopeOf(moved).catch(messageOf));
      } catch (error) {
        // Where any environment will do, one that the service has left counts for nothing.
        if (wanted) return locateProblem(file, messageOf(error));
      }
    }
    const whyTooNarrow = (drill: Drill): string | undefined => {
      const scope = scopes.get(drill.spec.experiment.blastRadius.environment);
      return typeof scope === 'string'
        ? `what it should have swept cannot be told just now (${scope})`
        : scope && whyNarrower(drill, scope, topology.routes);
    };
    const ids = [...likeness.keys()]
      .filter(id => likeness.get(id) !== 'other')
      .slice(0, MAX_ATTEMPTS);
    return (await drillsWith(knex, ids)).flatMap(drill => {
      const run = wholeEvidence(drill);
      if (run?.hypothesisHeld)
        return { ...run, stale: whyStale(run) ?? whyTooNarrow(drill) };
      return run && likeness.get(drill.id) === 'same' ? run : [];
    });
  }
}
