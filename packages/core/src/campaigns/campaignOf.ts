import {
  Campaign,
  CampaignHead,
  CampaignPlan,
  CampaignRun,
  Series,
  targetsOf,
  StopReason,
} from '@faultline/plugin-chaos-common';
import { titleOf } from '../faults/titleOf';
import { suggestConstraints } from './suggestConstraints';
import { summariseRuns } from './summariseRuns';

export type CampaignSeries = Series & { plan: CampaignPlan };

export function isCampaign(series: Series): series is CampaignSeries {
  return series.plan.kind === 'campaign';
}

export function servicesOf({ experiments }: CampaignPlan): string[] {
  return [...new Set(experiments.flatMap(targetsOf))];
}

export function campaignHeadOf(
  series: CampaignSeries,
  stopRequest?: StopReason | null,
): CampaignHead {
  const {
    id,
    title,
    environment,
    startedBy,
    createdAt,
    endedAt,
    plan,
    steps,
    pause,
  } = series;
  const done = steps.filter(step => step.verdict).length;
  const isDrilling = done < steps.length;
  const held: Partial<CampaignHead> | undefined =
    pause && !endedAt
      ? {
          state: isDrilling ? 'pausing' : 'paused',
          status: `${pause.message}${
            isDrilling ? ' The present drill runs to its end.' : ''
          }`,
        }
      : undefined;
  return {
    ...{ id, title, environment, startedBy, createdAt, endedAt },
    source: plan.source,
    services: servicesOf(plan),
    state: series.state,
    status: series.summary,
    progress: { done, total: plan.experiments.length },
    ...held,
    ...(stopRequest &&
      !endedAt && {
        state: 'stopping',
        status: `${stopRequest.message} Its drill is being cleaned up.`,
      }),
  };
}

function runsOf({ plan, steps, endedAt }: CampaignSeries): CampaignRun[] {
  return plan.experiments.map((experiment, index) => {
    const planned = { number: index + 1, experiment };
    if (index >= steps.length)
      return {
        ...planned,
        title: titleOf(experiment),
        state: endedAt ? 'not-run' : 'waiting',
        verdict: null,
        hypothesisHeld: null,
      };
    const { edges, ...step } = steps[index];
    return { ...planned, ...step, state: step.verdict ? 'done' : 'running' };
  });
}

/** A campaign as its users see it. */
export function campaignOf(
  series: CampaignSeries,
  stopRequest?: StopReason | null,
): Campaign {
  const runs = runsOf(series);
  return {
    ...campaignHeadOf(series, stopRequest),
    runs,
    skipped: series.plan.skipped,
    summary: summariseRuns(runs),
    suggestions: suggestConstraints(runs),
  };
}
