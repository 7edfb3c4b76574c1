import {
  AppliedFault,
  SweepCell,
  SweepEdge,
} from '@faultline/plugin-chaos-common';
import { Tone } from '../../format/tones';
import { toLabel } from '../../format/words';

export const STATES: Record<SweepCell['state'], { label: string; tone: Tone }> =
  {
    held: { label: 'Held', tone: 'success' },
    degraded: { label: 'Degraded', tone: 'warning' },
    broke: { label: 'Broke', tone: 'danger' },
    'not-tested': { label: 'Not tested', tone: 'neutral' },
  };

export const edgeName = ({ from, to }: SweepEdge): string => `${from} → ${to}`;

export const faultName = ({ kind, operation }: AppliedFault): string =>
  `${toLabel(kind)}${operation ? ` on ${operation}` : ''}`;
