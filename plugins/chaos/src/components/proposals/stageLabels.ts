import { FunnelStage } from '@faultline/plugin-chaos-common';

export const STAGE_LABELS: Record<FunnelStage, string> = {
  generated: 'Generated',
  'well-formed': 'Well-formed',
  compliant: 'Compliant',
  accepted: 'Accepted by the cluster',
  usable: 'Usable',
};
