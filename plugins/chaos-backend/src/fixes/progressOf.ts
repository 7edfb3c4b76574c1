import { CHECK_PASSES } from '@faultline/core';
import { Finding, FixProgress } from '@faultline/plugin-chaos-common';
import { Environments } from '../environments/ConfiguredEnvironment';
import { FixRequest, Rollout } from './FIX_JSON';
import { FixRecord } from './FixStore';
import { canSeeRollout } from './rollouts';

function stageOf(
  { state }: FixRequest,
  { at, isUnseen }: Rollout,
  { drill, closure, lastSeenAt }: Finding,
): FixProgress['stage'] {
  if (state !== 'merged') return state;
  // A finding also closes when its service is gone, which proves nothing.
  if (drill ? closure?.drillId : at && closure?.message === CHECK_PASSES)
    return 'proven';
  if (!at) return 'merged';
  if (drill && lastSeenAt > at) return 'unproven';
  return isUnseen ? 'unseen' : 'deployed';
}

/** How far a request has brought one of its findings. */
export function progressOf(
  { request, rerun }: FixRecord,
  rollout: Rollout,
  finding: Finding,
  environments: Environments,
): FixProgress {
  const { kind, title, by, number, url, createdAt, mergedAt, fix } = request;
  const { at, isUnseen, isRerunOff, rerunDrillId } = rollout;
  const stage = stageOf(request, rollout, finding);
  const isAutomatic =
    !!finding.drill &&
    !isUnseen &&
    !isRerunOff &&
    canSeeRollout(fix, environments.get(finding.environment));
  const isOver = stage === 'proven' || stage === 'unproven';
  const isWithdrawn = at && !rerun && !isRerunOff;
  return {
    kind,
    title,
    stage,
    by,
    number,
    url,
    createdAt,
    mergedAt,
    deployedAt: isUnseen ? undefined : at,
    canRerun:
      isAutomatic &&
      !isOver &&
      !rerunDrillId &&
      stage !== 'closed' &&
      !finding.closure &&
      (!at || !!rerun),
    rerunBy: isAutomatic ? rerun?.by : undefined,
    rerunDrillId,
    problem:
      isOver || isWithdrawn ? undefined : request.problem ?? rollout.problem,
  };
}
