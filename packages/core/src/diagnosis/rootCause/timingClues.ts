import { Timings, TraceEvents } from '../events/Events';
import { countBelow, largest, medianOf } from '../../math/numbers';
import { RootCauseEvidence, figure, strengthOf } from './RootCauseEvidence';
import { Rise, riseOf } from './riseOf';

/** Fewer spans than this say nothing of a level. */
const MIN_SPANS = 3;
/** Scheduling alone moves a span by this much. */
const JITTER_MS = 5;

/** `standIn` is what is usual where the traces begin too late to show it. */
function riseIn(
  { times, values }: Timings,
  changeAt: number,
  standIn: number[] = [],
): Rise | undefined {
  const split = countBelow(times, changeAt);
  const before = split < MIN_SPANS ? standIn : values.slice(0, split);
  return before.length < MIN_SPANS || times.length - split < MIN_SPANS
    ? undefined
    : riseOf(before, values.slice(split), usual => Math.max(usual, JITTER_MS));
}

function describe({ usual, reached }: Rise): string {
  return `from ${figure(usual)} to ${figure(reached)} ms`;
}

function ownTimeClues(
  ownTime: Timings[],
  changeAt: number,
): RootCauseEvidence[] {
  const clues = ownTime.map((timings): RootCauseEvidence[] => {
    const rise = riseIn(timings, changeAt);
    if (!rise) return [];
    return [
      {
        service: timings.service,
        kind: 'traces',
        family: 'own-time',
        strength: strengthOf(rise.surprise),
        message: `Its own time in "${timings.subject}" went ${describe(rise)}.`,
      },
    ];
  });
  return clues.flat();
}

/** A slow edge has two ends. The suspect is the one whose other edges are slow too, and that touches all the slow ones. */
function transitClues(
  transit: Timings[],
  changeAt: number,
): RootCauseEvidence[] {
  const levels = transit.map(({ values }) => medianOf(values));
  const rises = transit.map(timings => {
    const rise = riseIn(timings, changeAt, levels);
    const { service: from, subject: to } = timings;
    return rise
      ? [{ from, to, rise, strength: strengthOf(rise.surprise) }]
      : [];
  });
  const edges = rises.flat().sort((a, b) => b.strength - a.strength);
  const total = (some: typeof edges): number =>
    some.reduce((sum, edge) => sum + edge.strength, 0);
  const slow = edges.filter(edge => edge.strength > 0);
  const ends = new Set(slow.flatMap(({ from, to }) => [to, from]));
  return [...ends].map(service => {
    const own = edges.filter(({ from, to }) => [from, to].includes(service));
    const [{ from, to, rise, strength }] = own;
    const consistency = total(own) / (strength * own.length);
    const coverage = total(own) / largest([total(slow)]);
    return {
      service,
      kind: 'traces',
      family: 'transit',
      strength: strength * Math.sqrt(consistency * coverage),
      message: `Time on the way from ${from} to ${to} went ${describe(rise)}; ${
        own.filter(edge => edge.strength > 0).length
      } of its ${own.length} traced edges slowed.`,
    };
  });
}

/** Where the time went: into a service's own work, or between two services. */
export function timingClues(
  { ownTime, transit }: TraceEvents,
  changeAt: number,
): RootCauseEvidence[] {
  return [
    ...ownTimeClues(ownTime, changeAt),
    ...transitClues(transit, changeAt),
  ];
}
