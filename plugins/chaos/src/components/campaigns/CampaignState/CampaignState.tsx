import { CampaignHead } from '@faultline/plugin-chaos-common';
import { Tone } from '../../../format/tones';
import { toLabel } from '../../../format/words';
import { Pill } from '../../common';

const TONES: Record<CampaignHead['state'], Tone> = {
  running: 'info',
  pausing: 'warning',
  paused: 'warning',
  stopping: 'warning',
  finished: 'neutral',
  stopped: 'warning',
};

export function CampaignState({
  state,
}: Pick<CampaignHead, 'state'>): JSX.Element {
  return <Pill tone={TONES[state]}>{toLabel(state)}</Pill>;
}
