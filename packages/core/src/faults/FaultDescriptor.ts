import { BasicFault } from '@faultline/plugin-chaos-common';

/** The words for what a fault is aimed at. */
export interface Aim {
  service: string;
  dependency?: string;
  /** The dependency, or else the service. */
  callee: string;
  /** Such as "calls from checkout to payment". */
  calls: string;
}

/** The one parameter by which a fault grows stronger. */
export interface Dial {
  parameter: string;
  /** Where a search for the breaking point begins. */
  weakest: number;
  /** Such as "400 ms of latency". */
  describe(value: number): string;
}

/** All that Faultline knows of a type of fault, apart from its parameters and how runners inject it. */
export interface FaultDescriptor<Fault extends BasicFault = BasicFault> {
  title(aim: Aim, fault: Fault): string;
  /** Why it is worth trying. */
  question: string;
  /** Completes "The calls of A to B". */
  firstEffect: string;
  /** Completes "A has", for a dependent that failed under it. */
  lack?(aim: Aim, fault: Fault): string | undefined;
  /** What to change when it breaks the hypothesis. */
  remedy(aim: Aim): string;
  dial?: Dial;
  /** Calls become slow under it, where other faults make them fail. */
  slows?: boolean;
  /** Without a dependency it acts on the service's own calls, where other faults act on the calls into it. */
  isOutbound?: boolean;
  /** What becomes of the replicas that it hits, if they stop serving. */
  replicas?: 'killed' | 'hung';
}
