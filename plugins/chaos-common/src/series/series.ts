import { z } from 'zod';
import { CampaignPlan, RunMeasures } from '../campaigns/campaigns';
import { Verdict } from '../drills/report';
import { Experiment } from '../experiments/experiment';
import { EdgeTest } from '../edges/edgeTests';

/** The faults that have a strength to raise. */
export const GRADED_FAULT_TYPES = [
  'latency',
  'packet-loss',
  'http-error',
  'cpu-stress',
  'memory-pressure',
  'disk-fill',
] as const;
export type GradedFaultType = (typeof GRADED_FAULT_TYPES)[number];

/** All that a series' rule needs, frozen at its start. */
export type SeriesPlan =
  | CampaignPlan
  | {
      kind: 'dependencies';
      experiments: Experiment[];
      skipped: { dependency: string; reason: string }[];
    }
  | {
      kind: 'breaking-point';
      /** The weakest first. */
      experiments: Experiment[];
    };

export interface SeriesStep {
  title: string;
  /** Absent where the drill could not be queued. */
  drillId?: string;
  /** Null while it runs. */
  verdict: Verdict | null;
  hypothesisHeld: boolean | null;
  summary: string;
  edges?: EdgeTest[];
  /** Only in a campaign. */
  measures?: RunMeasures;
}

/** Ordinary drills, run one after another on one person's authority. */
export interface Series {
  id: string;
  title: string;
  /** Absent for a campaign. */
  entityRef?: string;
  environment: string;
  state: 'running' | 'finished' | 'stopped';
  /** What it found or, while it runs, what it is doing. */
  summary: string;
  startedBy: string;
  createdAt: string;
  endedAt: string | null;
  /** While it is set, no further drill is queued. */
  pause?: { at: string; message: string };
  resumedAt?: string;
  plan: SeriesPlan;
  steps: SeriesStep[];
}

const subject = {
  entityRef: z.string().min(1).max(300),
  environment: z.string().max(253).optional(),
};

/** The body of `POST /series`. */
export const startSeriesSchema = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({ kind: z.literal('dependencies'), ...subject }),
    z.strictObject({
      kind: z.literal('breaking-point'),
      ...subject,
      faultType: z.enum(GRADED_FAULT_TYPES),
      dependency: z.string().max(253).optional(),
    }),
  ],
  { error: 'must be "dependencies" or "breaking-point"' },
);
export type StartSeriesRequest = z.infer<typeof startSeriesSchema>;

/** The reply to `GET /series`, newest first. */
export interface SeriesList {
  items: Series[];
}
