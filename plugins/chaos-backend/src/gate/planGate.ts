import { InputError } from '@backstage/errors';
import {
  experimentIdentity,
  planDependencies,
  replicasAllowed,
  titleOfDemand,
} from '@faultline/core';
import {
  Experiment,
  ExperimentFile,
  Finding,
  Gate,
  hasSeveralSteps,
  Offers,
  SeriesPlan,
  Service,
} from '@faultline/plugin-chaos-common';
import { uniqBy } from 'lodash';
import { Access, Caller } from '../access/Access';
import { ExperimentService } from '../experiments/ExperimentService';
import { Ground } from '../experiments/offersFor';
import { FileCompleter, movedTo } from '../files/FileCompleter';
import { messageOf } from '../platform/messageOf';
import { Lack } from './PolicyJudge';

type Plan = Extract<SeriesPlan, { kind: 'gate' }>;

/** A gate, with what a drill would have to be to open it. */
export interface GateStanding {
  gate: Gate;
  lacks: Lack[];
  findings: Finding[];
}

function offeredLoss({ demand }: Lack, offers: Offers): Experiment {
  if (demand.kind === 'dependency') {
    const { experiments, skipped } = planDependencies([demand.name], offers);
    if (skipped.length > 0) throw new Error(skipped[0].reason);
    return experiments[0];
  }
  const [offer] = ['pod-kill', 'pod-failure'].flatMap(type =>
    offers.offers.filter(({ experiment }) => experiment.fault.type === type),
  );
  if (offer) return offer.experiment;
  throw new Error(
    offers.unavailable.find(({ faultType }) => faultType === 'pod-kill')
      ?.reason ?? offers.problem,
  );
}

/** The offered loss on the policy's terms. Throws, with the reason, if even a pass of it would not count. */
function lossFor(
  lack: Lack,
  offers: Offers,
  { constraints, setting }: Ground,
): ExperimentFile {
  const { kind, terms } = lack.demand;
  const { desiredReplicas: total } = setting.deployment;
  const allowed = replicasAllowed(constraints.blastRadius.replicas, total);
  if (kind === 'replica' && total < 2)
    throw new Error(
      `${offers.service} has no second replica in ${setting.environment}. Add one.`,
    );
  if (kind === 'dependency' && allowed < total)
    throw new Error(
      `The constraints let a drill cut off only ${allowed} of ${total} replicas. Set their blastRadius.replicas to all, or set countSweeps in the policy and run a sweep.`,
    );
  const { target, fault } = offeredLoss(lack, offers);
  const durationSeconds = Math.max(fault.durationSeconds, terms.minSeconds);
  return {
    target,
    fault: { ...fault, durationSeconds },
    hypothesis: { ...constraints.hypothesis, ...terms.hypothesis },
    blastRadius: kind === 'replica' ? { replicas: { count: 1 } } : {},
  };
}

/** The drills that could open a gate, and why the rest cannot run. They put faults only on services of its owner, or of a group above that. */
export async function planGate(
  caller: Caller,
  service: Service,
  wanted: { environment?: string; revision?: string },
  { gate, lacks, findings }: GateStanding,
  parts: {
    access: Access;
    experiments: ExperimentService;
    completer: FileCompleter;
  },
): Promise<{ environment: string; plan: Plan }> {
  const { access, experiments, completer } = parts;
  if (gate.passed)
    throw new InputError(
      `${service.id} passes the gate${
        wanted.environment ? ` in ${wanted.environment}` : ''
      }, so there is nothing to run.`,
    );
  const pinned = lacks.map(
    ({ file, failedIn }) => file?.blastRadius?.environment ?? failedIn,
  );
  const ground = await experiments.ground(
    service,
    wanted.environment ?? pinned.find(Boolean),
  );
  const { environment } = ground.setting;
  const offers = await experiments.offers(service, environment);
  const above = await access.withAncestors([service.owner ?? []].flat());
  const planned: Experiment[] = [];
  const skipped: Plan['skipped'] = [];

  async function add(
    title: string,
    make: () => Experiment | Promise<Experiment>,
  ): Promise<void> {
    try {
      const experiment = await make();
      const elsewhere = experiment.blastRadius.environment;
      if (elsewhere !== environment)
        throw new Error(`It is in ${elsewhere}. Run the gate there too.`);
      if (experiment.target.service !== service.id)
        throw new Error(
          `It is a drill of ${experiment.target.service}. Rerun it from the finding.`,
        );
      for (const target of await experiments.targetsOf(experiment)) {
        // Whoever presses the button has not read the file, and may be an administrator.
        if (target.owner !== service.owner && !above.has(target.owner!))
          throw new Error(
            `It puts a fault on ${target.id}, which has another owner. Preview it, and start it yourself.`,
          );
        await access.requireRun(caller, target);
      }
      planned.push(experiment);
    } catch (error) {
      skipped.push({ title, reason: messageOf(error) });
    }
  }

  for (const lack of lacks)
    await add(titleOfDemand(lack.demand), () =>
      completer.complete(
        caller,
        lack.file
          ? movedTo(
              lack.file,
              wanted.environment ??
                lack.file.blastRadius?.environment ??
                environment,
            )
          : movedTo(lossFor(lack, offers, ground), environment),
        { owner: service.owner },
      ),
    );
  for (const { id, title, drill } of findings)
    if (drill && gate.openFindings.some(open => open.id === id))
      await add(title, () => drill.experiment);
  if (!gate.pass && planned.every(hasSeveralSteps))
    await add('Has a fresh pass of any drill', () => {
      if (offers.problem) throw new Error(offers.problem);
      return offers.offers[0].experiment;
    });
  return {
    environment,
    plan: {
      kind: 'gate',
      revision: wanted.revision,
      experiments: uniqBy(planned, experimentIdentity),
      skipped,
    },
  };
}
