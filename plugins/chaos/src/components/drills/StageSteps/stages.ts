import { Stage } from '@faultline/plugin-chaos-common';

/** In the order in which a drill passes through them. */
export const STAGE_LABELS: Record<Stage, string> = {
  queued: 'Waiting',
  preflight: 'Pre-flight',
  baseline: 'Baseline',
  inject: 'Fault',
  recovery: 'Recovery',
  done: 'Report',
};
