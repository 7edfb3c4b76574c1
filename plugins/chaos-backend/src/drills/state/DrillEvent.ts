import {
  Check,
  Diagnosis,
  SignalDiscovery,
  StageMeasurements,
  StopReason,
} from '@faultline/plugin-chaos-common';
import { Drill, InjectionState } from './Drill';
import { Removal } from './Removal';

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
  | {
      type: 'intended';
      checks: Check[];
      injections: Omit<
        InjectionState,
        'start' | 'end' | 'status' | 'problem'
      >[];
    }
  /** The intent is given up, with nothing injected. */
  | { type: 'withdrawn'; reason: StopReason }
  | { type: 'fault-active'; id: string; until: string }
  | { type: 'fault-over' }
  | { type: 'removal-ended'; id: string; removal: Removal }
  | { type: 'recovering'; until: string }
  | { type: 'effect-lingers'; effect: string }
  | { type: 'recovery-ended' }
  | {
      type: 'judged';
      judgement: Pick<
        Drill,
        'verdict' | 'cause' | 'proof' | 'figures' | 'target'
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
