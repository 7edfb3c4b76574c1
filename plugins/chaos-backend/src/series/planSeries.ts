import { InputError } from '@backstage/errors';
import {
  drillableDependencies,
  planBreakingPoint,
  planDependencies,
} from '@faultline/core';
import {
  Series,
  Service,
  StartSeriesRequest,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { constraintsFor } from '../constraints/constraintsFor';
import { ExperimentService } from '../experiments/ExperimentService';
import { FileCompleter } from '../files/FileCompleter';
import { FindingsFeature } from '../findings/createFindingsFeature';
import { planGate } from '../gate/planGate';
import { DrillContext } from '../preflight/DrillContext';

export interface SeriesPlanning {
  context: DrillContext;
  experiments: ExperimentService;
  ranking: { topology(): Promise<Topology> };
  access: Access;
  completer: FileCompleter;
  gateOf: FindingsFeature['gateOf'];
}

export type PlannedSeries = Pick<Series, 'title' | 'environment' | 'plan'>;

/** Builds a series from the drills that the service is offered. Throws, with the reason, if there are none. */
export async function planSeries(
  caller: Caller,
  service: Service,
  request: StartSeriesRequest,
  planning: SeriesPlanning,
): Promise<PlannedSeries> {
  const { context, experiments, ranking } = planning;
  if (request.kind === 'gate') {
    const standing = await planning.gateOf(service, request);
    return {
      title: `Run what the gate of ${service.id} lacks`,
      ...(await planGate(caller, service, request, standing, planning)),
    };
  }
  if (request.kind === 'breaking-point') {
    const { faultType, dependency } = request;
    const { offers, unavailable, problem } = await experiments.offers(
      service,
      request.environment,
    );
    const offer = offers.find(
      ({ experiment }) =>
        experiment.fault.type === faultType &&
        experiment.target.dependency === dependency,
    );
    const where = dependency
      ? `calls from ${service.id} to ${dependency}`
      : service.id;
    if (!offer) {
      const refusal = unavailable.find(
        fault =>
          fault.faultType === faultType && fault.dependency === dependency,
      );
      throw new InputError(
        `${faultType} on ${where} is not offered. ${
          refusal?.reason ??
          problem ??
          'Choose a fault from the Chaos tab of the service.'
        }`,
      );
    }
    return {
      title: `Find the breaking point: ${faultType} on ${where}`,
      environment: offer.experiment.blastRadius.environment,
      plan: planBreakingPoint(
        offer.experiment,
        await constraintsFor(service, context),
      ),
    };
  }

  const dependencies = drillableDependencies(
    await ranking.topology(),
    service.id,
  );
  if (dependencies.length === 0)
    throw new InputError(
      `${service.id} has no dependencies in the catalog or in traces, so there is no edge to test.`,
    );
  const offers = await experiments.offers(service, request.environment);
  const plan = planDependencies(dependencies, offers);
  if (plan.experiments.length === 0)
    throw new InputError(
      `No edge of ${service.id} can be drilled. ${
        offers.problem ?? plan.skipped[0].reason
      }`,
    );
  return {
    title: `Test all dependencies of ${service.id}`,
    environment: offers.environment!,
    plan,
  };
}
