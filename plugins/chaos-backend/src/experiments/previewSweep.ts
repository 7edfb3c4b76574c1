import { titleOf } from '@faultline/core';
import { DrillPreview, SweepFault } from '@faultline/plugin-chaos-common';
import { DrillContext } from '../preflight/DrillContext';
import { DrillSpec } from '../preflight/DrillSpec';
import { preflightSweep } from '../preflight/preflightSweep';
import { newPreviewId } from '../preflight/previewId';
import { previewSilences } from './previewSilences';

/** What a sweep would do, by the same pre-flight that it would go through. */
export async function previewSweep(
  spec: DrillSpec,
  context: DrillContext,
): Promise<Omit<DrillPreview, 'waitsFor'>> {
  const { experiment, reach } = spec;
  const { durationSeconds, patienceSeconds } = experiment.fault as SweepFault;
  const { checks, draft } = await preflightSweep(newPreviewId(), spec, context);
  const { configured, running, callers, leftOut } = draft;
  const affected = callers.flatMap(({ peer }) =>
    peer.deployment.replicas.map(({ name }) => name),
  );
  const step = {
    title: titleOf(experiment),
    runner: callers[0]?.runner.name,
    replicas: { affected, total: affected.length },
  };
  const slowestMs = Math.min(
    experiment.hypothesis.maxP99Ms ?? Infinity,
    patienceSeconds * 1000,
  );
  return {
    ...step,
    steps: [step],
    experiment,
    checks,
    reach: reach.map(({ service: { id, entityRef, owner }, role }) => ({
      service: id,
      entityRef,
      owner,
      role,
      live: null,
    })),
    hypothesis: [
      `Each route answers as it should within ${slowestMs} ms, whichever of its calls fails.`,
    ],
    guards: [
      'Requests without a fault suffer, even with one case at a time.',
      'A replica restarts, stops being ready or is added.',
      'A proxy stops answering.',
      `${durationSeconds} s have passed.`,
    ],
    alerts: await previewSilences(
      { configured, located: { running } },
      context.clock,
    ),
    notes: [
      ...[...leftOut].map(
        ([id, why]) => `The calls of ${id} are left out. ${why}`,
      ),
      ...new Set(callers.flatMap(({ plan }) => plan.notes)),
    ],
    estimatedSeconds: durationSeconds,
  };
}
