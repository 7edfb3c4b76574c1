import { Check } from '@faultline/plugin-chaos-common';
import { bySteps } from '../text/steps';

/** The checks of each step as those of the drill. */
export function mergeChecks(perStep: Check[][]): Check[] {
  return bySteps(
    perStep,
    check => check.message,
    (check, message) => ({ ...check, message }),
  );
}
