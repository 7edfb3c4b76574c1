const MAX_REACH = 200;

export function reachProblem(
  service: string,
  reach: unknown[],
): string | undefined {
  return reach.length > MAX_REACH
    ? `${service} has ${reach.length} services in reach, and a drill can watch ${MAX_REACH}. Drill its callers' edges instead.`
    : undefined;
}
