import { useState } from 'react';
import useInterval from 'react-use/esm/useInterval';

/** The time in epoch milliseconds, renewed at an interval. */
export function useNow(intervalMs: number): number {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), intervalMs);
  return now;
}
