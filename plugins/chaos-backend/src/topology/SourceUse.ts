import { counted, listed, ServiceMap, serviceNameOf } from '@faultline/core';
import { Incident } from '@faultline/plugin-chaos-common';

/** What became of a source's data among that of the others. */
export interface SourceUse {
  /** Continues its summary. */
  summary?: string;
  warnings: string[];
}

/** `kept` are those of a source's incidents that are neither repeats nor a drill's. */
export function incidentUse(
  incidents: Incident[],
  kept: Incident[],
  { resolve }: Pick<ServiceMap, 'resolve'>,
): SourceUse {
  const unknown = kept.filter(
    each => resolve(serviceNameOf(each)) === undefined,
  );
  const names = [...new Set(unknown.map(serviceNameOf))];
  const dropped = incidents.length - kept.length;
  const used = kept.length - unknown.length;
  return {
    summary:
      used < incidents.length
        ? `; the ranking counts ${used || 'none'}`
        : undefined,
    warnings: [
      unknown.length > 0 &&
        `No service is named ${listed(names, 5)}, which leaves out ${counted(
          unknown.length,
          'incident',
        )}. Add each name to the faultline/aliases annotation of its entity.`,
      dropped > 0 &&
        `Left out as already in another source, or as raised by a drill: ${counted(
          dropped,
          'incident',
        )}.`,
    ].flatMap(warning => warning || []),
  };
}
