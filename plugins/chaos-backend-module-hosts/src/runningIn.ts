const START_TIME = /^process_start_time_seconds(?:\{.*\})? +(\S+)/m;
const BUILD_INFO = /^\w*build_info\{.*\}/gm;
const COMMIT_LABEL = /[{,]\w*(?:revision|commit|sha)\w*="[\da-f]{7,}/i;
/** The workers behind one address start a moment apart, and take turns to answer. */
const START_STEP_SECONDS = 10;

/**
 * What a metrics page says is running, or undefined if it would say the same after a redeploy. A
 * version number alone would: many builds share one.
 */
export function runningIn(page: string): string | undefined {
  const builds = page.match(BUILD_INFO) ?? [];
  const start = Math.floor(
    Number(START_TIME.exec(page)?.[1]) / START_STEP_SECONDS,
  );
  return start > 0 || builds.some(line => COMMIT_LABEL.test(line))
    ? [start, ...builds.toSorted()].join('\n')
    : undefined;
}
