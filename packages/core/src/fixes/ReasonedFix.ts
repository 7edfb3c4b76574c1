import { Fix } from '@faultline/plugin-chaos-common';

export interface ReasonedFix {
  fix: Fix;
  /** Why this fix, and from where its value comes, as a sentence. */
  evidence: string;
}
