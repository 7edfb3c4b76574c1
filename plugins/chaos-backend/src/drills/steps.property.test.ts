import {
  playStepSequence,
  stepSequences,
} from '../__testUtils__/simulation/stepSequences';

it('keeps every promise in 120 random drills of several steps', async () => {
  const endings = new Set();
  for (const script of stepSequences(15, 120)) {
    const { report, broken } = await playStepSequence(script);
    expect({ script, summary: report.summary, broken }).toEqual({
      script,
      summary: report.summary,
      broken: [],
    });
    endings.add(report.verdict).add(report.cleanup);
  }
  expect([...endings].sort()).toEqual([
    'aborted',
    'confirmed',
    'failed',
    'inconclusive',
    'not-needed',
    'passed',
    'refused',
    'unconfirmed',
  ]);
}, 300_000);
