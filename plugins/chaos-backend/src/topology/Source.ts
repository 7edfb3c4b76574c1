import { AsyncFacts } from '@faultline/connectors';
import { CatalogEntity, UnofferedFault } from '@faultline/core';
import {
  Deployment,
  DrillEvidence,
  Incident,
  ObservedTopology,
  SourceStatus,
} from '@faultline/plugin-chaos-common';

/** A time in which a drill may have raised alerts. */
export interface DrillWindow {
  /** The ids of the services in reach. */
  services: string[];
  start: string;
  end: string;
}

/** With the day on which a live source last showed it. */
export type Seen<Item> = Item & { seenOn?: string };

/** What a source may hold. Each part is a list, so that it can be stored in chunks. */
export interface Parts {
  entities: CatalogEntity[];
  asyncFacts: AsyncFacts[];
  services: Seen<ObservedTopology['services'][number]>[];
  edges: Seen<ObservedTopology['edges'][number]>[];
  routes: Seen<ObservedTopology['routes'][number]>[];
  spans: NonNullable<ObservedTopology['spans']>[];
  incidents: Incident[];
  deployed: {
    service: string;
    deployments: Deployment[];
    unoffered?: UnofferedFault[];
    /** When the runners were last asked about it, in epoch milliseconds. */
    askedAt?: number;
  }[];
  evidence: DrillEvidence[];
  drillWindows: DrillWindow[];
}

export interface SourceKey {
  kind: SourceStatus['kind'] | 'deployments' | 'drills';
  name: string;
  type: string;
}

/** The `type` of a source that is an uploaded file. */
export const UPLOAD = 'upload';

export interface Snapshot {
  parts: Partial<Parts>;
  summary: string;
  warnings: string[];
}

/** Anything that the ranking reads and stores. */
export interface Source extends SourceKey {
  /** If it throws, what was stored stays in use. */
  read(stored: Partial<Parts>, signal: AbortSignal): Promise<Snapshot>;
}

export function sourceId({ kind, type, name }: SourceKey): string {
  return `${kind}/${type}/${name}`;
}
