import { CampaignHead } from '@faultline/plugin-chaos-common';
import { Tone } from '../../../format/tones';
import { useTranslate } from '../../../translations';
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
  const t = useTranslate();
  return <Pill tone={TONES[state]}>{t(`labels.state.${state}`)}</Pill>;
}
