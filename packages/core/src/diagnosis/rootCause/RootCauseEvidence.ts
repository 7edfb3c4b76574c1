import { SignalKind } from '@faultline/plugin-chaos-common';

/** Clues of one family tell the same story, so only a service's strongest of each counts. */
export type Family =
  | 'resource'
  | 'readiness'
  | 'activity'
  | 'latency'
  | 'errors'
  | 'own-time'
  | 'transit'
  | 'habit'
  | 'error-logs'
  | 'failed-calls';

/** One change that speaks against one service. */
export interface RootCauseEvidence {
  service: string;
  kind: SignalKind;
  family: Family;
  /** On a logarithmic scale, so that no single wild figure outvotes all the others. */
  strength: number;
  message: string;
}

/** Surprise below this is what any recording shows somewhere. */
const ORDINARY_SURPRISE = 2;

export function strengthOf(surprise: number): number {
  return surprise > ORDINARY_SURPRISE
    ? Math.log(surprise / ORDINARY_SURPRISE)
    : 0;
}

export function weightOf(clues: RootCauseEvidence[]): number {
  return Math.hypot(...clues.map(clue => clue.strength));
}

export function figure(value: number): string {
  return `${Number(value.toPrecision(3))}`;
}
