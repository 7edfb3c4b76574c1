import { SeriesPlan } from '@faultline/plugin-chaos-common';
import { runCampaign } from './runCampaign';
import { SeriesRule } from './SeriesRule';

type Plan = Extract<SeriesPlan, { kind: 'gate' }>;

/** Every drill in turn, so that one run tells all that is wrong. */
export const runForGate: SeriesRule<Plan> = (plan, steps) =>
  plan.experiments.length > 0
    ? runCampaign(plan, steps)
    : { conclusion: 'No drill can supply what the gate lacks.' };
