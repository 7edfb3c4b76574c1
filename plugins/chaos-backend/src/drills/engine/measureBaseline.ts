import { Clock } from '@faultline/connectors';
import {
  baselineSeconds,
  baselineTraffic,
  LONGEST_SEARCH_SECONDS,
  sentLoadOf,
  toMeasurements,
} from '@faultline/core';
import {
  SignalDiscovery,
  StageMeasurements,
} from '@faultline/plugin-chaos-common';
import { DrillRecorder } from './DrillRecorder';
import { Sampler } from './Sampler';

/** The start of the baseline, while connections open and caches fill, is not counted. */
const WARM_UP_SHARE = 0.2;

/** Samples the steady state until the source has shown the load, and for as long as its lateness then asks. */
export async function measureBaseline(
  sampler: Sampler,
  recorder: DrillRecorder,
  clock: Clock,
  signal: AbortSignal,
): Promise<{ baselines: StageMeasurements[]; discovery?: SignalDiscovery }> {
  const start = clock.now();
  const planned = sampler.scope.settings.baseline.seconds;
  let discovery: SignalDiscovery | undefined;
  let until = start + baselineSeconds(sampler.scope) * 1000;
  const latest = Math.max(
    until,
    start + (planned + LONGEST_SEARCH_SECONDS) * 1000,
  );
  recorder.apply({ type: 'measuring', until: new Date(until).toISOString() });
  while (await sampler.next('baseline', { signal, until })) {
    const { recording, scope } = sampler;
    discovery = sampler.confirm(sentLoadOf(recording.ticks, scope.experiment));
    const due = Math.min(
      latest,
      start + baselineSeconds(sampler.scope) * 1000 + sampler.stalledMs,
    );
    const isLate =
      discovery?.waitingFor && clock.now() >= start + planned * 1000;
    until = discovery?.waitingFor ? latest : due;
    recorder.apply({
      type: 'measuring',
      until: new Date(clock.now() < due ? due : until).toISOString(),
      waitingFor: isLate ? discovery!.waitingFor : undefined,
    });
  }
  const end = clock.now();
  const steady = {
    start:
      start +
      Math.min(end - start, baselineSeconds(sampler.scope) * 1000) *
        WARM_UP_SHARE,
    end,
  };
  return {
    // They differ only in their steps' paths.
    baselines: sampler.steps.map(({ recording, scope }) =>
      toMeasurements(
        baselineTraffic(recording, steady, scope),
        recording,
        scope,
      ),
    ),
    discovery,
  };
}
