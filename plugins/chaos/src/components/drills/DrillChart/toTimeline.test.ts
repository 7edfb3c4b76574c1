import {
  experiment,
  runningDrill,
  sampleAt,
  secondsIn,
} from '../../../__testUtils__/fixtures';
import { toTimeline, USERS } from './toTimeline';

describe('toTimeline', () => {
  const samples = [sampleAt(0, 0), sampleAt(11, null), sampleAt(12, 0.25)];

  it('leaves a gap where data is missing', () => {
    const { points } = toTimeline(runningDrill, samples, USERS);
    expect(points.map(point => point.success)).toEqual([1, null, 0.75]);
  });

  it('shades the fault up to now until it is seen to be gone', () => {
    expect(toTimeline(runningDrill, samples, USERS).faults[0]).toEqual({
      from: 10,
      to: 12,
    });
    const injection = { ...runningDrill.injection!, end: secondsIn(11) };
    expect(
      toTimeline({ ...runningDrill, injection }, samples, USERS).faults[0],
    ).toEqual({ from: 10, to: 11 });
  });

  it("draws a finished drill from the report's own counts, however short its fault", () => {
    const stretch = (start, end, failures) => ({
      start: secondsIn(start),
      end: secondsIn(end),
      requests: 10,
      failures,
      p99Ms: 5,
    });
    const drill = {
      ...runningDrill,
      timeline: [
        stretch(0, 10, 0),
        stretch(10, 10.5, 10),
        stretch(10.5, 12, 0),
      ],
      underChaos: stretch(10, 10.5, 10),
    };
    const { points, faults } = toTimeline(drill, samples, USERS);
    expect(
      points.filter(point => point.success === 0).map(point => point.seconds),
    ).toEqual([10, 10.5]);
    expect(faults).toEqual([{ from: 10, to: 10.5 }]);
    expect(toTimeline(drill, [], USERS).points).toHaveLength(6);
  });

  it('follows the worst entry point where the drill sends no load', () => {
    const drill = {
      ...runningDrill,
      experiment: {
        ...experiment,
        workload: { ...experiment.workload, profile: 'existing' as const },
      },
      reach: ['web', 'mobile'].map(service => ({
        service,
        role: 'entry-point' as const,
        state: 'unknown' as const,
      })),
    };
    const sample = {
      ...sampleAt(0, null),
      services: { web: samples[0].load, mobile: samples[2].load },
    };
    expect(toTimeline(drill, [sample], USERS).points[0].success).toBe(0.75);
  });
});
