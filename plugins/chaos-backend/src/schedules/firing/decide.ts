import { within } from '@faultline/connectors';
import {
  ConstraintError,
  plannedSkip,
  workingHoursSkip,
} from '@faultline/core';
import {
  Experiment,
  Service,
  Skip,
  targetsOf,
} from '@faultline/plugin-chaos-common';
import { Drill } from '../../drills/state/Drill';
import { messageOf } from '../../platform/messageOf';
import { drillSpan, footprintOf, forbiddenSkip, haltSkip } from '../Forecast';
import { ScheduleParts } from '../ScheduleParts';
import { ScheduleRecord } from '../store/ScheduleRecord';

const TIMEOUT_MS = 60_000;
/** How far down a plan to look for a cell that no drill has covered. */
const PLAN_DEPTH = 20;

export type Decision = { skip: Skip } | { drill: Drill };
type Choice = { skip: Skip } | { targets: Service[]; experiment: Experiment };

/** The same seed at every slot, so that what is announced is what runs unless the ranking has moved. */
async function riskiestUntested(
  { planning, experiments, firings }: ScheduleParts,
  { id, definition: { owner }, entityRef: only }: ScheduleRecord,
  environment: string,
): Promise<Choice> {
  // A service that has left the catalog is an error, and not one to wait for.
  const subject = only && (await experiments.serviceByRef(only));
  const among = only
    ? { entityRef: only, environment }
    : { owner, environment };
  const latest = await firings.latest(id, PLAN_DEPTH);
  const { items, skipped } = await planning.planner.plan({
    ...among,
    count: PLAN_DEPTH,
    seed: 0,
  });
  if (items.length === 0) {
    const causes = skipped
      .slice(0, 3)
      .map(({ service, reason }) => ` ${service}: ${reason}`);
    // A new service gets its schedule before its first deployment, which is no failure.
    const isNew = subject && !latest.some(({ drill }) => drill);
    const lack = subject
      ? `${subject.id} cannot be drilled in ${environment}${
          isNew ? ' yet' : ''
        }.`
      : `No service of ${owner} can be drilled in ${environment}.`;
    return {
      skip: {
        kind: isNew ? 'not-ready' : 'nothing-to-run',
        message: lack + causes.join(''),
      },
    };
  }
  const { rows } = await planning.survey.coverage(among);
  // A drill that proves nothing covers no cell, and would be picked for ever.
  const tried = new Set(latest.map(({ drill }) => drill?.title));
  const { entityRef, experiment } =
    items.find(
      ({ cell, title }) =>
        !tried.has(title) &&
        rows
          .find(row => row.service === cell.service)
          ?.cells.some(
            ({ fault, profile, drills }) =>
              fault === cell.fault && profile === cell.profile && drills === 0,
          ),
    ) ?? items[0];
  return { targets: [await experiments.serviceByRef(entityRef)], experiment };
}

async function choose(
  parts: ScheduleParts,
  record: ScheduleRecord,
): Promise<Choice> {
  const { runs } = record.definition;
  return runs.kind === 'experiment'
    ? {
        targets: await Promise.all([
          parts.experiments.serviceByRef(record.entityRef!),
          ...targetsOf(runs.experiment)
            .slice(1)
            .map(id => parts.experiments.serviceById(id)),
        ]),
        experiment: runs.experiment,
      }
    : riskiestUntested(parts, record, runs.environment);
}

async function examine(
  parts: ScheduleParts,
  record: ScheduleRecord,
): Promise<Decision> {
  const { authority, blackouts, context, drills, ranking } = parts;
  const { definition } = record;
  const slot = Date.parse(record.nextAt!);
  const halted = await haltSkip(parts);
  if (halted) return { skip: halted };
  const outsideHours = workingHoursSkip(definition, slot);
  if (outsideHours) return { skip: outsideHours };

  const choice = await choose(parts, record);
  const lapse = await authority.whyLapsed(
    record,
    'targets' in choice ? choice.targets : [],
  );
  if (lapse) return { skip: { kind: 'not-authorised', message: lapse } };
  if ('skip' in choice) return choice;

  const { targets, experiment } = choice;
  const drill = await drills.create(targets, experiment, {
    startedBy: definition.owner,
    reason: `The schedule "${definition.name}", on the authority of ${record.authorisedBy}`,
  });
  const footprint = footprintOf(experiment.blastRadius.environment, [
    definition.owner,
    ...drill.spec.reach.map(member => member.service.owner),
  ]);
  const planned = plannedSkip(
    definition,
    await blackouts.current(record.nextAt!),
    footprint,
    drillSpan(definition, slot, context.settings),
  );
  if (planned) return { skip: planned };
  for (const service of targets) {
    const incident = await ranking.openIncident(service.id);
    if (incident)
      return {
        skip: {
          kind: 'open-incident',
          message: `${service.id} has had an open incident since ${incident.at}.`,
        },
      };
  }
  return { drill };
}

/** What a schedule's next slot should become. It changes nothing, and a check that cannot answer is a skip. */
export function decide(
  parts: ScheduleParts,
  record: ScheduleRecord,
): Promise<Decision> {
  return within(parts.context.clock, TIMEOUT_MS, () =>
    examine(parts, record),
  ).catch(error => ({
    skip:
      error instanceof ConstraintError
        ? forbiddenSkip(error.message)
        : {
            kind: 'error',
            message: `The drill could not be prepared. ${messageOf(error)}`,
          },
  }));
}
