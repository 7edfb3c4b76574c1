import {
  ServiceSignal,
  SignalDiscovery,
  SignalTiming,
} from '@faultline/plugin-chaos-common';
import { SignalRequest, SignalSource } from '@faultline/plugin-chaos-node';

export function timingOf({
  windowSeconds,
  lagSeconds,
  synthetic,
}: SignalSource): SignalTiming {
  return { windowSeconds, lagSeconds, synthetic };
}

export function isUsable({ state, synthetic }: ServiceSignal): boolean {
  return !synthetic && (state === 'measured' || state === 'idle');
}

/** Lower is better. */
function rankOf(signal: ServiceSignal): number {
  const { state, synthetic, blocks, metrics, mayAppear, correction } = signal;
  return [
    isUsable(signal) &&
      metrics[0]?.counter === correction?.counter &&
      correction,
    isUsable(signal) && state === 'measured',
    isUsable(signal),
    synthetic && state === 'measured',
    blocks,
    metrics.length > 0,
    mayAppear,
    true,
  ].findIndex(Boolean);
}

/** The source that sees a service best. Among equals, the first that is configured. */
export function bestOf(
  all: SignalDiscovery[],
  id: string,
): { index: number; signal: ServiceSignal } {
  return all
    .flatMap(({ services }, index) =>
      services
        .filter(({ service }) => service === id)
        .map(signal => ({ index, signal })),
    )
    .sort((a, b) => rankOf(a.signal) - rankOf(b.signal))[0];
}

/** What several sources have together. The windows follow the slowest of those in use. */
export function combineDiscoveries(
  all: SignalDiscovery[],
  request: SignalRequest,
): SignalDiscovery {
  const best = request.services.map(({ service }) => bestOf(all, service.id));
  const withPath = all.find(({ path }) => path);
  const used = all.filter(
    (each, index) =>
      each === withPath ||
      best.some(
        chosen =>
          chosen.index === index && chosen.signal.state !== 'unrecognised',
      ),
  );
  const timings = (used.length > 0 ? used : all).map(({ timing }) => timing);
  return {
    services: best.map(({ signal }) => signal),
    path: withPath?.path,
    pathMayAppear: !withPath && all.some(({ pathMayAppear }) => pathMayAppear),
    timing: {
      windowSeconds: Math.max(...timings.map(each => each.windowSeconds)),
      lagSeconds: Math.max(...timings.map(each => each.lagSeconds)),
      delaySeconds: Math.max(...timings.map(each => each.delaySeconds ?? 0)),
      counted: timings.every(each => each.counted),
    },
    waitingFor: all.find(({ waitingFor }) => waitingFor)?.waitingFor,
  };
}
