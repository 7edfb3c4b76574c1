import { counted } from '@faultline/core';
import { DrillEvidence } from '@faultline/plugin-chaos-common';
import { DrillWindow, Source } from '../topology/Source';

export interface DrillSourceOptions {
  evidence(): Promise<DrillEvidence[]>;
  /** Of every drill that injected a fault. Alerts that they raised are no incidents. */
  drillWindows(): Promise<DrillWindow[]>;
}

/** What drills have shown. It is stored like any source, which is how other replicas learn of it. */
export function drillSource(options: DrillSourceOptions): Source {
  return {
    kind: 'drills',
    name: 'drills',
    type: 'drills',
    async read() {
      const evidence = await options.evidence();
      const drillWindows = await options.drillWindows();
      return {
        parts: { evidence, drillWindows },
        summary: counted(evidence.length, 'drill'),
        warnings: [],
      };
    },
  };
}
