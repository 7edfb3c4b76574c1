import { FaultType, Service } from '@faultline/plugin-chaos-common';
import { mayHaveReplicas } from '../topology/whereItRuns';

/** The faults that a ranking may suggest, the most telling first. */
export const SUGGESTED_FAULTS: Record<'service' | 'edge', FaultType[]> = {
  service: [
    'pod-kill',
    'pod-failure',
    'latency',
    'http-error',
    'memory-pressure',
    'connection-timeout',
  ],
  edge: ['partition', 'latency', 'connection-timeout', 'http-error'],
};

/** A fault that none of the environments in which its service runs offers. */
export interface UnofferedFault {
  service: string;
  dependency?: string;
  fault: FaultType;
}

const keyOf = ({ service, dependency, fault }: UnofferedFault): string =>
  `${service}\n${dependency}\n${fault}`;

/** Keeps suggestions to what can be run. Where no environment has been asked, the catalog decides. */
export class SuggestableFaults {
  private readonly unoffered: Set<string>;

  constructor(
    unoffered: UnofferedFault[],
    private readonly deployed: Set<string>,
  ) {
    this.unoffered = new Set(unoffered.map(keyOf));
  }

  /** Those of the faults that can be aimed at a service, or at its edge to a dependency. */
  among(
    faults: FaultType[],
    service: Service,
    dependency?: string,
  ): FaultType[] {
    const { id } = service;
    if (!this.deployed.has(id)) return mayHaveReplicas(service) ? faults : [];
    return faults.filter(
      fault => !this.unoffered.has(keyOf({ service: id, dependency, fault })),
    );
  }
}
