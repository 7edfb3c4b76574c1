import {
  Check,
  Diagnosis,
  SignalDiscovery,
  StageMeasurements,
  StopReason,
  SweepResult,
} from '@faultline/plugin-chaos-common';
import { Drill, InjectionState } from './Drill';
import { Removal } from './Removal';

export type Intent = Omit<
  InjectionState,
  'start' | 'end' | 'status' | 'problem'
>;

/** All that can happen to a drill. */
export type DrillEvent =
  | { type: 'claimed' }
  | { type: 'checked'; checks: Check[] }
  | { type: 'load-started' }
  | { type: 'measuring'; until: string; waitingFor?: string }
  | {
      type: 'measured';
      baseline: StageMeasurements;
      signals?: SignalDiscovery;
      checks: Check[];
    }
  | { type: 'silenced'; silenceId?: string }
  /** For the steps that start at once. */
  | { type: 'intended'; checks: Check[]; injections: Intent[] }
  /** The intent is given up, with nothing injected. */
  | { type: 'withdrawn'; reason: StopReason }
  | { type: 'step-intended'; injection: Intent }
  | { type: 'step-withdrawn'; id: string }
  /** `until` is when the last step should end. */
  | { type: 'fault-active'; id: string; until: string }
  | { type: 'searched'; sweep: SweepResult }
  /** One step has run its course, and others go on. */
  | { type: 'step-over'; id: string }
  /** Every fault that is left is to be removed. */
  | { type: 'fault-over' }
  | { type: 'removal-ended'; id: string; removal: Removal }
  | { type: 'recovering'; until: string }
  /** By the ids of the injections. */
  | { type: 'effect-lingers'; effects: Record<string, string> }
  | { type: 'recovery-ended' }
  | {
      type: 'judged';
      judgement: Pick<
        Drill,
        | 'verdict'
        | 'cause'
        | 'proof'
        | 'stepResults'
        | 'figures'
        | 'target'
        | 'workloads'
        | 'sweptRevisions'
      >;
    }
  /** Its load and silence are ended. With `logOwners`, a diagnosis follows. */
  | { type: 'released'; logOwners?: Drill['logOwners'] }
  | { type: 'diagnosed'; diagnosis?: Diagnosis; notes: string[] }
  | { type: 'noted'; note: string }
  | { type: 'stopped'; reason: StopReason }
  /** Its work threw, perhaps after it had been asked to stop. */
  | { type: 'failed'; reason: StopReason; firstReason: StopReason }
  /** Its backend died, and another has taken it over. */
  | { type: 'interrupted' }
  | { type: 'swept'; id: string; goneAt: number }
  | { type: 'lock-released'; by: string; reason?: string };
