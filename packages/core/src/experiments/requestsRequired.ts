/** So many requests that a success rate under the bound would show a failure 19 times in 20. */
export function requestsRequired(minSuccessRate: number): number {
  return Math.ceil(Math.log(0.05) / Math.log(minSuccessRate));
}
