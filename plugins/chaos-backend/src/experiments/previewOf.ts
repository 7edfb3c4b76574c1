import { within } from '@faultline/connectors';
import {
  describePlan,
  signalNotes,
  summaryOf,
  titleOf,
  usableReading,
} from '@faultline/core';
import { DrillPreview, DrillReport } from '@faultline/plugin-chaos-common';
import { DrillContext } from '../preflight/DrillContext';
import { DrillSpec } from '../preflight/DrillSpec';
import { preflight } from '../preflight/preflight';
import { newPreviewId } from '../preflight/previewId';
import { previewSilences } from './previewSilences';
import { previewWorkload } from './previewWorkload';

const LIVE_TIMEOUT_MS = 3000;

export interface ActiveDrills {
  overlapping(environment: string, services: string[]): Promise<DrillReport[]>;
}

/** What a drill would do, by the same pre-flight that it would go through. */
export async function previewOf(
  spec: DrillSpec,
  context: DrillContext,
  store: ActiveDrills,
): Promise<DrillPreview> {
  const { experiment, reach } = spec;
  const { checks, draft } = await preflight(newPreviewId(), spec, context);
  const { scope, signals, signalRequest, fault, located } = draft;
  const alerts = previewSilences(draft, context.clock);
  // If the signals cannot be read, a check says so.
  const live =
    signals &&
    (await within(context.clock, LIVE_TIMEOUT_MS, signal =>
      signals.watch(signalRequest!).read(signal),
    ).catch(() => undefined));
  const unwatched = reach
    .filter(
      ({ service }) =>
        scope && !scope.watched.some(member => member.service === service.id),
    )
    .map(({ service }) => service.id);
  return {
    title: titleOf(experiment),
    experiment,
    runner: fault?.runner.name,
    checks,
    replicas: {
      affected: fault?.request.replicas ?? [],
      total: located?.target.deployment.desiredReplicas ?? 0,
      unknown: located?.target.deployment.replicasUnknown,
    },
    reach: reach.map(({ service, role }) => ({
      service: service.id,
      entityRef: service.entityRef,
      owner: service.owner,
      role,
      live: scope ? usableReading(live?.services[service.id], 0, scope) : null,
    })),
    ...(scope
      ? describePlan(scope)
      : { hypothesis: [], guards: [], estimatedSeconds: 0 }),
    signals: draft.discovery,
    manifest: fault?.plan.manifest,
    workload:
      draft.rates &&
      previewWorkload(
        experiment,
        draft.rates,
        draft.constraints!,
        context.settings,
      ),
    alerts: await alerts,
    notes: [
      ...(fault?.plan.notes ?? []),
      ...(scope && draft.discovery ? signalNotes(scope) : []),
      ...(unwatched.length > 0
        ? [
            `These services are in reach but do not run here, so they are not watched: ${unwatched.join(
              ', ',
            )}.`,
          ]
        : []),
    ],
    waitsFor: (
      await store.overlapping(
        experiment.blastRadius.environment,
        reach.map(({ service }) => service.id),
      )
    ).map(summaryOf),
  };
}
