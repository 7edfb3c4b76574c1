import { InputError, NotFoundError } from '@backstage/errors';
import { isoNow } from '@faultline/connectors';
import {
  blackoutSkip,
  ConstraintError,
  experimentIdentity,
} from '@faultline/core';
import { Experiment, Service } from '@faultline/plugin-chaos-common';
import { Drill } from '../drills/state/Drill';
import { haltMessage } from '../drills/store/SafetyStore';
import { shortHash } from '../findings/shortHash';
import { messageOf } from '../platform/messageOf';
import { drillSpan, footprintOf } from '../schedules/Forecast';
import { RerunChoice, Rollout } from './FIX_JSON';
import { FixParts } from './FixParts';
import { FixRecord } from './FixStore';

/** After this, nobody expects the fault any more. */
const MAX_WAIT_MS = 7 * 86_400_000;

/** Asks the catalog and the configuration. No permission policy can be asked for somebody who is not there. */
export async function whyLapsed(
  { access }: FixParts,
  { by, owners }: RerunChoice,
  targets: Service[],
): Promise<string | undefined> {
  const { groups, isAdministrator } = await access.standingOfName(by);
  for (const { id, owner = null } of targets) {
    if (!Object.hasOwn(owners, id)) return `${by} did not choose it for ${id}.`;
    if (owners[id] !== owner)
      return `${id} has another owner than when ${by} chose it.`;
    if (!isAdministrator && !(owner && groups.has(owner)))
      return `The catalog does not list ${by}, on whose authority it would run, among the owners of ${id}.`;
  }
  return undefined;
}

/** What would make a schedule skip its slot. */
async function whyWait(
  { context, safety, blackouts, ranking }: FixParts,
  { spec: { experiment, reach } }: Drill,
  targets: Service[],
): Promise<string | undefined> {
  const { clock, settings } = context;
  const halt = await safety.halt();
  if (halt) return haltMessage(halt);
  const blackout = blackoutSkip(
    await blackouts.current(isoNow(clock)),
    footprintOf(
      experiment.blastRadius.environment,
      reach.map(({ service }) => service.owner),
    ),
    drillSpan(
      { runs: { kind: 'experiment', experiment } },
      clock.now(),
      settings,
    ),
  );
  if (blackout) return messageOf(blackout.message);
  for (const { id } of targets)
    if (await ranking.openIncident(id)) return `${id} has an open incident.`;
  return undefined;
}

const off = (cause: string): Rollout => ({
  isRerunOff: true,
  problem: `The drill was not rerun by itself. ${cause}`,
});
const waiting = (cause: string): Rollout => ({
  problem: `The rerun is waiting. ${cause}`,
});

/** Starts the chosen rerun once, whichever backends and findings ask for it. Gives what became of it. */
export async function rerunDrill(
  parts: FixParts,
  { id, request, rerun }: FixRecord,
  experiment: Experiment,
  deployedAt: string,
): Promise<Rollout> {
  const { context, store, experiments, drills, audit } = parts;
  const idempotencyKey = shortHash(id + experimentIdentity(experiment));
  const earlier = await store.startedUnder(idempotencyKey);
  if (earlier) return { rerunDrillId: earlier.id };
  if (context.clock.now() - Date.parse(deployedAt) > MAX_WAIT_MS)
    return off('It could not start for a week.');
  try {
    const targets = await experiments.targetsOf(experiment);
    const lapse = await whyLapsed(parts, rerun!, targets);
    if (lapse) return off(lapse);
    const { by } = rerun!;
    const drill = await drills.create(targets, experiment, {
      startedBy: by,
      reason: `To prove the merged fix: ${request.url}`,
    });
    const obstacle = await whyWait(parts, drill, targets);
    if (obstacle) return waiting(obstacle);
    const report = await store.add(drill, {
      maxActive: parts.settings.limits.queuedDrills,
      idempotencyKey,
    });
    parts.worker.wake();
    const { id: drillId, service: target, title, environment } = report;
    if (drillId === drill.id)
      await audit.record('drill-start', {
        by,
        fixUrl: request.url,
        target,
        drillId,
        title,
        environment,
      });
    return { rerunDrillId: drillId };
  } catch (error) {
    const isLasting = [InputError, NotFoundError, ConstraintError].some(
      type => error instanceof type,
    );
    return (isLasting ? off : waiting)(messageOf(error));
  }
}
