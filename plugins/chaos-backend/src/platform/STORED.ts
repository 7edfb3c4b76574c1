import { FindingKey, FindingState } from '@faultline/core';
import {
  acceptanceSchema,
  findingSchema,
  firingSchema,
  narrowingSchema,
  observationSchema,
  pauseSchema,
  proposalSchema,
  savedBlackoutSchema,
  scheduleSchema,
  seriesSchema,
  signalCorrectionSchema,
} from '@faultline/plugin-chaos-common';
import { z } from 'zod';
import { StoredJson } from './StoredJson';

/** The formats of the JSON columns, by table and column. A drill's are in `drills/store`. */
export const STORED = {
  blackouts: { blackout: new StoredJson(savedBlackoutSchema) },
  findings: {
    subject: new StoredJson<FindingKey>(
      findingSchema
        .pick({
          kind: true,
          service: true,
          dependency: true,
          environment: true,
        })
        .extend({ faultType: z.string().optional() }),
    ),
    state: new StoredJson<FindingState>(
      findingSchema
        .pick({
          openedAt: true,
          lastSeenAt: true,
          timesSeen: true,
          closure: true,
        })
        .extend({ observations: z.array(observationSchema) }),
    ),
    acceptance: new StoredJson(acceptanceSchema),
  },
  schedule_firings: { firing: new StoredJson(firingSchema) },
  narrowings: { narrowing: new StoredJson(narrowingSchema) },
  proposals: { proposal: new StoredJson(proposalSchema) },
  schedules: {
    definition: new StoredJson(scheduleSchema),
    pause: new StoredJson(pauseSchema),
  },
  series: {
    series: new StoredJson(seriesSchema),
    owners: new StoredJson(z.record(z.string(), z.string().nullable())),
  },
  signal_corrections: { correction: new StoredJson(signalCorrectionSchema) },
};
