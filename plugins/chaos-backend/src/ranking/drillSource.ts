import { counted } from '@faultline/core';
import { DrillEvidence } from '@faultline/plugin-chaos-common';
import { DrillWindow, Source } from '../topology/Source';

const PRESUMED_DRILL_MS = 15 * 60_000;

export interface DrillSourceOptions {
  evidence(): Promise<DrillEvidence[]>;
  /** Of every drill that injected a fault. Without it, only the targets of `evidence` are known. */
  drillWindows?(): Promise<DrillWindow[]>;
}

function presumedWindow({ service, at }: DrillEvidence): DrillWindow {
  const start = new Date(Date.parse(at) - PRESUMED_DRILL_MS).toISOString();
  return { services: [service], start, end: at };
}

/** What drills have shown. It is stored like any source, which is how other replicas learn of it. */
export function drillSource(options: DrillSourceOptions): Source {
  return {
    kind: 'drills',
    name: 'drills',
    type: 'drills',
    async read() {
      const evidence = await options.evidence();
      const drillWindows =
        (await options.drillWindows?.()) ?? evidence.map(presumedWindow);
      return {
        parts: { evidence, drillWindows },
        summary: counted(evidence.length, 'drill'),
        warnings: [],
      };
    },
  };
}
