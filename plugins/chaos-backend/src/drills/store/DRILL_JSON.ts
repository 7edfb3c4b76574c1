import {
  drillEvidenceSchema,
  drillSummarySchema,
  haltSchema,
  sampleSchema,
  stopReasonSchema,
} from '@faultline/plugin-chaos-common';
import { StoredJson } from '../../platform/StoredJson';
import { drillSpecSchema } from '../../preflight/DrillSpec';
import { diagnosisInputSchema } from '../state/DiagnosisInput';
import { drillStateSchema, injectionStateSchema } from '../state/Drill';

export const DRILL_JSON = {
  spec: new StoredJson(drillSpecSchema, [
    spec => ({ ...spec, steps: [{ ...spec.steps[0], startAfterSeconds: 0 }] }),
  ]),
  state: new StoredJson(drillStateSchema),
  injection: new StoredJson(
    injectionStateSchema.omit({ id: true, service: true, status: true }),
    [injection => ({ ...injection, step: 0 })],
  ),
  evidence: new StoredJson(drillEvidenceSchema),
  sweepEvidence: new StoredJson(drillEvidenceSchema.array()),
  sample: new StoredJson(sampleSchema),
  stopRequest: new StoredJson(stopReasonSchema),
  halt: new StoredJson(haltSchema),
  summary: new StoredJson(drillSummarySchema),
  diagnosisInput: new StoredJson(diagnosisInputSchema),
};
