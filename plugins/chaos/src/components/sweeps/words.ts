import {
  AppliedFault,
  SweepCell,
  SweepEdge,
} from '@faultline/plugin-chaos-common';
import { Tone } from '../../format/tones';
import { Translate } from '../../translations';

export function getStates(
  t: Translate,
): Record<SweepCell['state'], { label: string; tone: Tone }> {
  return {
    held: { label: t('sweeps.words.held'), tone: 'success' },
    degraded: { label: t('sweeps.words.degraded'), tone: 'warning' },
    broke: { label: t('sweeps.words.broke'), tone: 'danger' },
    'not-tested': { label: t('sweeps.words.notTested'), tone: 'neutral' },
  };
}

export const edgeName = ({ from, to }: SweepEdge): string => `${from} → ${to}`;

export const faultName = (
  t: Translate,
  { kind, operation }: AppliedFault,
): string =>
  `${t(`labels.callFault.${kind}`)}${
    operation ? ` ${t('sweeps.words.onOperation', { operation })}` : ''
  }`;
