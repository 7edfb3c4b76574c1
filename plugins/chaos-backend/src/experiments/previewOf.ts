import { within } from '@faultline/connectors';
import {
  bySteps,
  describePlan,
  platformLimitsOf,
  signalNotes,
  summaryOf,
  titleOf,
  usableReading,
} from '@faultline/core';
import { DrillPreview, DrillReport } from '@faultline/plugin-chaos-common';
import { pick } from 'lodash';
import { DrillContext } from '../preflight/DrillContext';
import { DrillSpec } from '../preflight/DrillSpec';
import { preflight } from '../preflight/preflight';
import { newPreviewId } from '../preflight/previewId';
import { previewSilences } from './previewSilences';
import { previewSweep } from './previewSweep';
import { loadChoicesOf, previewWorkload } from './previewWorkload';

const LIVE_TIMEOUT_MS = 3000;

export interface ActiveDrills {
  overlapping(environment: string, services: string[]): Promise<DrillReport[]>;
}

/** What the loss of a node or a zone would leave of each service. */
function remainsOf(
  spec: DrillSpec,
  previews: Pick<DrillPreview, 'replicas'>[],
): string[] {
  const remains = spec.steps.flatMap(({ domain, target }, index) => {
    const { affected, total } = previews[index].replicas;
    return domain && affected.length > 0
      ? `${target.service} ${total - affected.length || 'none'} of ${total}`
      : [];
  });
  return remains.length > 0
    ? [`Of their replicas, these would remain: ${remains.join(', ')}.`]
    : [];
}

async function previewSteps(
  spec: DrillSpec,
  context: DrillContext,
): Promise<Omit<DrillPreview, 'waitsFor'>> {
  const { experiment, reach } = spec;
  const { checks, draft } = await preflight(
    newPreviewId(),
    spec,
    context,
    undefined,
    true,
  );
  const { scope, signals, signalRequest } = draft;
  const plans = [draft, ...draft.furtherSteps];
  const scopes = plans.flatMap(plan => plan.scope ?? []);
  const steps = plans.map(({ fault, located, constraints }, index) => ({
    title: titleOf(spec.steps[index]),
    runner: fault?.runner.name,
    replicas: {
      affected: fault?.request.replicas ?? [],
      total: located?.target.deployment.desiredReplicas ?? 0,
      unknown: located?.target.deployment.replicasUnknown,
    },
    manifest: fault?.plan.manifest,
    isConsumer: spec.steps[index].consumer && true,
    limits:
      constraints &&
      platformLimitsOf(constraints, [...context.environments.keys()]),
  }));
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
    ...pick(steps[0], ['runner', 'replicas', 'manifest']),
    title: titleOf(experiment),
    experiment,
    steps,
    checks,
    reach: reach.map(({ service, role }) => ({
      service: service.id,
      entityRef: service.entityRef,
      owner: service.owner,
      role,
      live: scope ? usableReading(live?.services[service.id], 0, scope) : null,
    })),
    ...(scope
      ? describePlan(scopes)
      : { hypothesis: [], guards: [], estimatedSeconds: 0 }),
    signals: draft.discovery,
    workload:
      draft.rates &&
      previewWorkload(
        experiment,
        draft.rates,
        draft.constraints!,
        context.settings,
      ),
    loadChoices:
      draft.constraints &&
      loadChoicesOf(reach, draft.constraints, context.settings),
    alerts: await alerts,
    notes: [
      ...remainsOf(spec, steps),
      ...bySteps(
        plans.map(plan => [
          ...(plan.fault?.plan.notes ?? []),
          ...(plan.scope && plan.discovery ? signalNotes(plan.scope) : []),
        ]),
        note => note,
        (_, note) => note,
      ),
      ...(unwatched.length > 0
        ? [
            `These services are in reach but do not run here, so they are not watched: ${unwatched.join(
              ', ',
            )}.`,
          ]
        : []),
    ],
  };
}

/** What a drill would do, by the same pre-flight that it would go through. */
export async function previewOf(
  spec: DrillSpec,
  context: DrillContext,
  store: ActiveDrills,
): Promise<DrillPreview> {
  const { experiment, reach, sweep } = spec;
  return {
    ...(await (sweep ? previewSweep : previewSteps)(spec, context)),
    waitsFor: (
      await store.overlapping(
        experiment.blastRadius.environment,
        reach.map(({ service }) => service.id),
      )
    ).map(summaryOf),
  };
}
