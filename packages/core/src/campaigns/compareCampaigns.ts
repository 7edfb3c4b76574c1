import {
  Campaign,
  CAMPAIGN_MEASURES,
  CampaignComparison,
  CampaignMeasure,
  MeasureComparison,
} from '@faultline/plugin-chaos-common';
import { cellKey, cellOf } from '../coverage/cells';
import { seededRandom } from '../math/seededRandom';
import { bonferroni } from '../math/mannWhitney';
import { CENTRES } from '../math/centres';
import { compareSamples } from '../math/compareSamples';
import { MEASURES } from './MEASURES';

const ALPHA = 0.05;
/** Below this, a percentile bootstrap is too narrow, and a corrected test has little power. */
const FEW_RUNS = 10;

type Compared = Pick<Campaign, 'id' | 'title' | 'endedAt' | 'runs' | 'summary'>;

function valuesOf({ runs }: Compared, measure: CampaignMeasure): number[] {
  return runs.flatMap(run => MEASURES[measure].of(run) ?? []).map(Number);
}

function caveatsOf(
  campaigns: Compared[],
  measures: MeasureComparison[],
): string[] {
  const [firstCells, secondCells] = campaigns.map(({ runs }) =>
    runs
      .filter(run => run.verdict)
      .map(
        run =>
          `${cellKey(cellOf(run.experiment))} ${
            run.experiment.target.dependency
          }`,
      )
      .sort()
      .join(),
  );
  const tested = measures.filter(({ test }) => test);
  return [
    ...campaigns
      .filter(({ endedAt }) => !endedAt)
      .map(
        ({ title }) =>
          `"${title}" has not ended, so these figures will change.`,
      ),
    firstCells !== secondCells &&
      'The campaigns ran different targets, faults or workloads, which can itself explain a difference.',
    tested.some(({ values }) =>
      values.some(({ length }) => length < FEW_RUNS),
    ) &&
      `Some measures have fewer than ${FEW_RUNS} runs on a side. Their intervals are too narrow, and a real difference may not reach significance.`,
    campaigns.some(
      ({ summary }) =>
        summary.detector.falseNegatives + summary.alerts.falseNegatives > 0,
    ) &&
      'A fault that was never detected has no time. Read the times together with F1.',
  ].filter(caveat => caveat !== false);
}

/** The same campaigns and seed give the same figures. A measure that either lacks is not tested, and adds no correction. */
export function compareCampaigns(
  first: Compared,
  second: Compared,
  options: { seed: number; measures?: CampaignMeasure[] },
): CampaignComparison {
  const { seed } = options;
  const samples = [...new Set(options.measures ?? CAMPAIGN_MEASURES)].map(
    measure => {
      const values: [number[], number[]] = [
        valuesOf(first, measure),
        valuesOf(second, measure),
      ];
      return {
        measure,
        values,
        isTested: values.every(({ length }) => length > 0),
      };
    },
  );
  const tests = samples.filter(({ isTested }) => isTested).length;

  const measures: MeasureComparison[] = [];
  for (const { measure, values, isTested } of samples) {
    const { label, unit, centre, better } = MEASURES[measure];
    let test: MeasureComparison['test'] = null;
    if (isTested) {
      const result = compareSamples(
        ...values,
        CENTRES[centre],
        seededRandom(seed, measure),
      );
      const correctedP = bonferroni(result.p, tests);
      test = { ...result, correctedP, significant: correctedP < ALPHA };
    }
    measures.push({ measure, label, unit, centre, better, values, test });
  }
  return {
    campaigns: [first, second].map(({ id, title, summary: { entropy } }) => ({
      id,
      title,
      entropyBits: entropy.drills > 0 ? entropy.bits : null,
    })),
    seed,
    alpha: ALPHA,
    tests,
    measures,
    caveats: caveatsOf([first, second], measures),
  };
}
