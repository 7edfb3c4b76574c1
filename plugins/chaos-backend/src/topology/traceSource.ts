import { counted } from '@faultline/core';
import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { TraceSource } from '@faultline/plugin-chaos-node';
import { Analysis } from '../platform/Analysis';
import { Configured } from './configuredSources';
import { Snapshot, Source } from './Source';
import { withRemembered } from './withRemembered';

/** These give all that they have on every read. The others give a recent window. */
const FILE_TYPES = ['file', 'async'];

export function traceSnapshot({
  warnings,
  spans,
  ...parts
}: ObservedTopology): Snapshot {
  return {
    parts: { ...parts, spans: spans ? [spans] : [] },
    summary: `${counted(parts.services.length, 'service')}, ${counted(
      parts.edges.length,
      'edge',
    )}`,
    warnings,
  };
}

/** An entry of `chaos.traces`. */
export function traceSource(
  { name, type, reader }: Configured<TraceSource>,
  analysis: Analysis,
): Source {
  return {
    kind: type === 'async' ? 'async' : 'traces',
    name,
    type,
    async read(stored, signal) {
      const observed = await reader.read(signal);
      if (observed.edges.length === 0 && stored.edges?.length) {
        throw new Error(
          [
            'It answered with no edges, so those read earlier stay. Check that it still receives traces.',
            ...observed.warnings,
          ].join(' '),
        );
      }
      return traceSnapshot(
        FILE_TYPES.includes(type)
          ? observed
          : await analysis.run(withRemembered, [stored, observed], signal),
      );
    },
  };
}
