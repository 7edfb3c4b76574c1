import { ObservedTopology } from '@faultline/plugin-chaos-common';
import { SpanTable } from './SpanTable';

const SAMPLE_SIZE = 2000;
const KEY_RANGE = 2 ** 53;

/** The lowest keys. Two exports that share a span either both have its key here, or the larger has no key that high. */
export function sampleSpans({
  key,
  length,
}: SpanTable): ObservedTopology['spans'] {
  const below = KEY_RANGE * Math.min(1, SAMPLE_SIZE / length);
  const hashes = new Set<number>();
  for (let span = 0; span < length; span++)
    if (key.at(span) < below) hashes.add(key.at(span));
  return { count: length, below, hashes: [...hashes] };
}
