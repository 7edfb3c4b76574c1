export type IncidentSeverity = 'critical' | 'high' | 'medium' | 'low';

export interface Incident {
  /** Stable within its source, so that importing twice stores it once. */
  id: string;
  /** The service's name as the source spells it, or its id. */
  service: string;
  /** Tells services of one name apart. */
  namespace?: string;
  /** ISO 8601, in UTC. */
  at: string;
  /** `latency`, `error`, `timeout`, or the source's own word. */
  type: string;
  severity: IncidentSeverity;
  requestVolume?: number;
  open?: boolean;
}
