import {
  HarmKind,
  Hypothesis,
  Reading,
  Sample,
} from '@faultline/plugin-chaos-common';
import { DrillScope, sendsLoad } from '../../drills/DrillScope';
import { LOAD_WINDOW_SECONDS } from '../../drills/measureLoad';
import { usersOf } from '../../drills/readings';
import { secondsOf } from '../drill/drillMetrics';
import { Harm } from './Harm';

/** A service that was hurt for less had a blip. */
const MIN_SECONDS = 2;

function harmIn(
  reading: Reading | null,
  { minSuccessRate, maxP95Ms = Infinity, maxP99Ms = Infinity }: Hypothesis,
): HarmKind | undefined {
  if (!reading) return 'down';
  if ((reading.errorRate ?? 0) > 1 - minSuccessRate) return 'errors';
  return (reading.p95Ms ?? 0) > maxP95Ms || (reading.p99Ms ?? 0) > maxP99Ms
    ? 'latency'
    : undefined;
}

function total(
  samples: Sample[],
  kindIn: (sample: Sample) => HarmKind | undefined,
): Harm['users'] {
  const seconds = { errors: 0, latency: 0, down: 0 };
  samples.slice(1).forEach((sample, index) => {
    const kind = kindIn(sample);
    if (kind)
      seconds[kind] += secondsOf(sample.at) - secondsOf(samples[index].at);
  });
  const kinds = Object.keys(seconds) as HarmKind[];
  const [kind] = kinds.sort((a, b) => seconds[b] - seconds[a]);
  const all = seconds.errors + seconds.latency + seconds.down;
  return all >= MIN_SECONDS ? { seconds: all, kind } : undefined;
}

/** Who was outside the hypothesis's bounds, and for how long, from the injection to the drill's end. */
export function measureHarm(samples: Sample[], scope: DrillScope): Harm {
  const { experiment, watched, timing } = scope;
  const since = samples.filter(({ stage }) => stage !== 'baseline');
  const users = total(since, sample => {
    // Missing data is not health, but nor does it prove that anyone was hurt.
    const reading = usersOf(sample, scope);
    return reading ? harmIn(reading, experiment.hypothesis) : undefined;
  });
  // Harm stays in the readings for a window after it has ended.
  const window = sendsLoad(experiment)
    ? LOAD_WINDOW_SECONDS
    : timing.windowSeconds;
  return {
    users: users && { ...users, seconds: Math.max(1, users.seconds - window) },
    services: new Map(
      watched.map(({ service }) => [
        service,
        total(since, ({ services }) =>
          Object.values(services).some(Boolean)
            ? harmIn(services[service], experiment.hypothesis)
            : undefined,
        )?.kind,
      ]),
    ),
  };
}
