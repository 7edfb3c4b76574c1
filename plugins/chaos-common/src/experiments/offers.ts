import { Experiment } from './experiment';
import { FaultType } from '../faults/faults';

/** A generated experiment that can be run as it is. */
export interface Offer {
  /** Such as "Cut checkout off from payment". */
  title: string;
  /** Why it is worth running. */
  reason: string;
  recommended: boolean;
  runner: string;
  experiment: Experiment;
}

/** A fault that is not offered, and why. */
export interface UnavailableFault {
  title: string;
  faultType: FaultType;
  dependency?: string;
  reason: string;
}

/** The reply to `GET /experiments?entityRef=…&environment=…`. */
export interface Offers {
  service: string;
  /** The environment that the offers are for. */
  environment?: string;
  /** Every configured environment, with why the service cannot be drilled there, if so. */
  environments: { name: string; type: string; problem?: string }[];
  /** The recommended one first. */
  offers: Offer[];
  unavailable: UnavailableFault[];
  /** Why nothing is offered, and what to do about it. */
  problem?: string;
  /** Why the caller may not start these. */
  forbidden?: string;
}
