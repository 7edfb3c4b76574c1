import { Sample } from '@faultline/plugin-chaos-common';

/** A sample as it would be in a drill of only this step. */
export function sampleOfStep(
  { steps, ...sample }: Sample,
  index: number,
): Sample {
  const own = steps?.[index];
  return own
    ? { ...sample, ...own, services: { ...sample.services, ...own.services } }
    : sample;
}
