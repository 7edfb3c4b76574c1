import { NotFoundError } from '@backstage/errors';
import { compareDrills } from '@faultline/core';
import {
  DrillReport,
  Finding,
  FindingProof,
} from '@faultline/plugin-chaos-common';
import { DrillStore } from '../drills/store/DrillStore';

function runOf(report: DrillReport): FindingProof['before'] {
  const { id, verdict, hypothesisHeld, summary, endedAt } = report;
  return { id, verdict, hypothesisHeld, summary, endedAt };
}

export async function proofOf(
  store: DrillStore,
  { drill, closure }: Finding,
): Promise<FindingProof> {
  if (!drill || !closure?.drillId)
    throw new NotFoundError(
      'No drill has closed this finding, so it has no before and after.',
    );
  const before = await store.report(drill.id);
  const after = await store.report(closure.drillId);
  return {
    before: runOf(before),
    after: runOf(after),
    changes: compareDrills(after, before).changes,
  };
}
