import {
  CampaignMeasure,
  CampaignRun,
  DetectionCounts,
  MeasureComparison,
} from '@faultline/plugin-chaos-common';
import { detectionScores } from './detectionScores';

interface Measure
  extends Pick<MeasureComparison, 'label' | 'unit' | 'centre' | 'better'> {
  /** Null or undefined where the run does not say. */
  of(run: CampaignRun): number | boolean | null | undefined;
}

const SHARE = { unit: 'share', centre: 'mean', better: 'higher' } as const;
const TIME = { unit: 'seconds', centre: 'median', better: 'lower' } as const;
const SCORE = { ...SHARE, unit: 'score' } as const;

const f1Of = (counts?: DetectionCounts | null): number | null =>
  detectionScores(counts ? [counts] : []).f1;

/** What two campaigns are compared by. */
export const MEASURES: Record<CampaignMeasure, Measure> = {
  usable: {
    ...SHARE,
    label: 'Usable runs',
    of: ({ verdict, measures }) => verdict && !!measures?.usable,
  },
  'hypothesis-held': {
    ...SHARE,
    label: 'Hypothesis held',
    of: ({ hypothesisHeld, measures }) =>
      measures?.usable ? hypothesisHeld : null,
  },
  'error-rate': {
    ...SHARE,
    better: 'lower',
    label: "Users' error rate",
    of: run => run.measures?.errorRate,
  },
  p99: {
    ...TIME,
    unit: 'ms',
    label: "Users' p99",
    of: run => run.measures?.p99Ms,
  },
  'time-to-recover': {
    ...TIME,
    label: 'Time to recover',
    of: run => run.measures?.secondsToRecover,
  },
  'time-to-detect': {
    ...TIME,
    label: 'Time to detect',
    of: run => run.measures?.secondsToDetect,
  },
  'time-to-alert': {
    ...TIME,
    label: 'Time to the first alert',
    of: run => run.measures?.secondsToAlert,
  },
  'detector-f1': {
    ...SCORE,
    label: 'Detector F1 per run',
    of: run => f1Of(run.measures?.detector),
  },
  'alert-f1': {
    ...SCORE,
    label: 'Alert F1 per run',
    of: run => f1Of(run.measures?.alerts),
  },
  'root-cause': {
    ...SHARE,
    label: 'Root cause ranked first',
    of: run => run.measures?.rootCauseRight,
  },
};
