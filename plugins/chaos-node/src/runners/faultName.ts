const NAMED_AFTER_DRILL =
  /^faultline-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:$|-)/;

/** The name of what a runner creates for a drill. */
export function faultName(drillId: string): string {
  return `faultline-${drillId}`;
}

/** The drill after which something is named, or undefined if it is not ours. */
export function drillIdIn(name: string): string | undefined {
  return NAMED_AFTER_DRILL.exec(name)?.[1];
}
