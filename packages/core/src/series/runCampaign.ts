import { CampaignPlan } from '@faultline/plugin-chaos-common';
import { SeriesRule } from './SeriesRule';
import { counted } from '../text/wording';

/** Runs every experiment in its order, whatever the verdicts. */
export const runCampaign: SeriesRule<Pick<CampaignPlan, 'experiments'>> = (
  { experiments },
  steps,
) => {
  const verdicts = [...Map.groupBy(steps, step => step.verdict)].map(
    ([verdict, { length }]) => `${length} ${verdict}`,
  );
  return {
    next: experiments[steps.length],
    conclusion: `${steps.length} of ${counted(
      experiments.length,
      'run',
    )} ended${steps.length > 0 ? `: ${verdicts.join(', ')}` : ''}.`,
  };
};
