import { Check } from '../environments/types';
import { SignalDiscovery } from '../signals/discovery';

export interface SetupCheck extends Check {
  /** Set where drills can run although this check fails. */
  optional?: boolean;
}

export interface SetupGroup {
  title: string;
  checks: SetupCheck[];
  /** Set in an environment's group. */
  environment?: string;
  /** What its source has for the services that were tried. */
  signals?: SignalDiscovery;
}

/** The reply to `GET /setup`. */
export interface SetupReport {
  /** ISO 8601. */
  checkedAt: string;
  /** The portal, the ranking's sources, and then each environment. */
  groups: SetupGroup[];
  /** The first failed check that is not optional, and the title of its group. */
  next?: { group: string; check: SetupCheck };
}
