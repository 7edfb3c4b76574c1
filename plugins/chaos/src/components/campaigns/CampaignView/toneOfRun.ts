import { CampaignRun } from '@faultline/plugin-chaos-common';
import { Tone, VERDICT_TONES } from '../../../format/tones';

export function toneOfRun({ verdict, state }: CampaignRun): Tone {
  if (verdict) return VERDICT_TONES[verdict];
  return state === 'running' ? 'info' : 'neutral';
}
