import { Edge } from '@faultline/plugin-chaos-common';
import { EdgeTable } from './EdgeTable';

/** All that the catalog, documents and traces say about one edge. */
export interface Sighting {
  from: string;
  to: string;
  inCatalog: boolean;
  /** Stated by AsyncAPI, a topic export or the like. */
  inDocument: boolean;
  calls: number;
  /** Both stay false for a `dependsOn`, which does not say. */
  sync: boolean;
  async: boolean;
}

export class Sightings extends EdgeTable<Sighting> {
  /** A service's calls to itself are no edge. */
  add(from: string, to: string, seen: Partial<Sighting>): void {
    if (from === to) return;
    const sighting = this.ensure(from, to, () => ({
      from,
      to,
      inCatalog: false,
      inDocument: false,
      calls: 0,
      sync: false,
      async: false,
    }));
    sighting.inCatalog ||= seen.inCatalog ?? false;
    sighting.inDocument ||= seen.inDocument ?? false;
    sighting.calls += seen.calls ?? 0;
    sighting.sync ||= seen.sync ?? false;
    sighting.async ||= seen.async ?? false;
  }
}

export function toEdge(sighting: Sighting): Edge {
  return {
    from: sighting.from,
    to: sighting.to,
    declared: sighting.inCatalog || sighting.inDocument,
    traced: sighting.calls > 0,
    async: sighting.async && !sighting.sync,
    calls: sighting.calls,
    strength: 'untested',
  };
}
