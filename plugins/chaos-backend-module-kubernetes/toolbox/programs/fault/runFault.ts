import { setTimeout as sleep } from 'node:timers/promises';
import { Order, Report } from '../../../src/runners/api/protocol';
import { Injection } from './Injection';

const POLL_MS = 25;
const PROOF_INTERVAL_MS = 1000;
const START_PATIENCE_MS = 60_000;

export interface Controls {
  isStarted(): boolean;
  isStopped(): boolean;
  report(report: Report): void;
}

/** A container that starts after its drill has given up is never told to begin. */
async function waitForStart(
  controls: Controls,
  deadline: number,
): Promise<void> {
  controls.report({
    phase: 'waiting',
    evidence: 'The fault has not been told to begin.',
  });
  const until = Math.min(deadline, Date.now() + START_PATIENCE_MS);
  while (!controls.isStarted() && !controls.isStopped() && Date.now() < until)
    await sleep(POLL_MS);
}

async function hold(
  injection: Injection,
  endsAt: number,
  controls: Controls,
): Promise<void> {
  const over = new AbortController();
  const isOver = (): boolean => controls.isStopped() || Date.now() >= endsAt;
  const watch = setInterval(() => isOver() && over.abort(), POLL_MS);
  try {
    controls.report({
      phase: 'starting',
      evidence: 'The fault is being set up.',
    });
    await injection.start(endsAt, over.signal);
    while (!isOver()) {
      controls.report({ phase: 'active', ...(await injection.prove()) });
      await sleep(PROOF_INTERVAL_MS, undefined, { signal: over.signal });
    }
  } catch (error) {
    if (!isOver()) throw error;
  } finally {
    clearInterval(watch);
  }
}

/** A fault from start to end. Gives whether nothing of it is left. */
export async function runFault(
  order: Order,
  injection: Injection,
  controls: Controls,
): Promise<boolean> {
  let hits: number | undefined;
  const report = (line: Report): void => {
    hits = line.hits ?? hits;
    controls.report({ ...line, hits });
  };
  let failure: string | undefined;
  if (order.mode !== 'clean') {
    const deadline = order.deadline ? Date.parse(order.deadline) : Infinity;
    if (order.mode === 'wait') await waitForStart(controls, deadline);
    if (
      controls.isStopped() ||
      (order.mode === 'wait' && !controls.isStarted())
    ) {
      report({ phase: 'ended', evidence: 'The fault never began.' });
      return true;
    }
    const endsAt = Math.min(deadline, Date.now() + order.seconds * 1000);
    if (endsAt <= Date.now()) {
      report({
        phase: 'failed',
        evidence:
          "The deadline passed before the fault could begin. Check the node's clock.",
      });
      return true;
    }
    await hold(injection, endsAt, { ...controls, report }).catch(
      (error: Error) => {
        failure = error.message;
      },
    );
  }
  try {
    const evidence = await injection.stop();
    report(
      failure
        ? { phase: 'failed', evidence: `${failure} ${evidence}` }
        : { phase: 'ended', evidence },
    );
    return true;
  } catch (error) {
    report({
      phase: 'stuck',
      evidence: [failure, (error as Error).message].filter(Boolean).join(' '),
    });
    return false;
  }
}
