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
    expect(toTimeline(runningDrill, samples, USERS).fault).toEqual({
      from: 10,
      to: 12,
    });
    const injection = { ...runningDrill.injection!, end: secondsIn(11) };
    expect(
      toTimeline({ ...runningDrill, injection }, samples, USERS).fault,
    ).toEqual({ from: 10, to: 11 });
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
