import { counted } from '@faultline/core';
import { DrillEvidence, Topology } from '@faultline/plugin-chaos-common';
import { DrillWindow, Source } from '../topology/Source';

export interface DrillSourceOptions {
  /** With the passes marked that changes to this topology have outdated. */
  evidence(topology: Topology): Promise<DrillEvidence[]>;
  /** Of every drill that injected a fault. Alerts that they raised are no incidents. */
  drillWindows(): Promise<DrillWindow[]>;
}

/** What drills have shown. It is stored like any source, which is how other replicas learn of it. */
export function drillSource(
  options: DrillSourceOptions,
  topology: () => Promise<Topology>,
): Source {
  return {
    kind: 'drills',
    name: 'drills',
    type: 'drills',
    async read() {
      const evidence = await options.evidence(await topology());
      const drillWindows = await options.drillWindows();
      return {
        parts: { evidence, drillWindows },
        summary: counted(evidence.length, 'drill'),
        warnings: [],
      };
    },
  };
}
