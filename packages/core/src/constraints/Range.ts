import { Bounds, Range } from '@faultline/plugin-chaos-common';

export function boundsOf(range: Range): Bounds {
  return typeof range === 'number'
    ? { min: range, max: range }
    : { min: range.min ?? -Infinity, max: range.max ?? Infinity };
}

/** What every range allows. Undefined if they have nothing in common. */
export function overlapOf(...ranges: Range[]): Bounds | undefined {
  const all = ranges.map(boundsOf);
  const min = Math.max(...all.map(bounds => bounds.min));
  const max = Math.min(...all.map(bounds => bounds.max));
  return min <= max ? { min, max } : undefined;
}

export function isInRange(value: number, range: Range): boolean {
  const { min, max } = boundsOf(range);
  return value >= min && value <= max;
}

/** The range's default, or else the allowed value nearest to `preferred`. */
export function usualValue(range: Range, preferred: number): number {
  const { min, max } = boundsOf(range);
  return (
    (typeof range === 'object' ? range.default : undefined) ??
    Math.min(Math.max(preferred, min), max)
  );
}

export function describeRange(range: Range): string {
  const { min, max } = boundsOf(range);
  if (min === max) return `${min}`;
  if (min === -Infinity) return `at most ${max}`;
  return max === Infinity ? `at least ${min}` : `${min} to ${max}`;
}
