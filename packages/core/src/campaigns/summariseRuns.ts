import {
  CampaignRun,
  CampaignSummary,
  Entropy,
  TimeSummary,
} from '@faultline/plugin-chaos-common';
import { cellKey, cellOf, entropyOf } from '../coverage/cells';
import { CENTRES } from '../math/centres';
import { detectionScores, shareOf } from './detectionScores';

function timeSummary(seconds: number[]): TimeSummary {
  return {
    runs: seconds.length,
    median: seconds.length > 0 ? CENTRES.median(seconds) : null,
  };
}

function findingsOf(runs: CampaignRun[]): CampaignSummary['findings'] {
  const sightings = runs.flatMap(run =>
    (run.measures?.usable ? run.measures.findings : []).map(finding => ({
      finding,
      run,
    })),
  );
  return [...Map.groupBy(sightings, ({ finding }) => finding.key).values()].map(
    same => ({
      ...same[0].finding,
      service: same[0].run.experiment.target.service,
      runs: same.map(({ run }) => run.number),
    }),
  );
}

/** Takes every planned run. One where a figure is unknown is left out of that figure. */
export function summariseRuns(runs: CampaignRun[]): CampaignSummary {
  const measured = runs.flatMap(run => run.measures ?? []);
  const cells = [
    ...Map.groupBy(runs, run => cellKey(cellOf(run.experiment))).values(),
  ];
  const entropy = (counts: (run: CampaignRun) => unknown): Entropy =>
    entropyOf(cells.map(cell => cell.filter(counts).length));
  const verdicts = {
    passed: 0,
    failed: 0,
    aborted: 0,
    inconclusive: 0,
    refused: 0,
  };
  for (const { verdict } of runs) if (verdict) verdicts[verdict]++;
  const ranked = measured.filter(
    ({ rootCauseRight }) => rootCauseRight !== null,
  );
  return {
    verdicts,
    usable: measured.filter(({ usable }) => usable).length,
    entropy: entropy(run => run.measures?.usable),
    plannedEntropy: entropy(() => true),
    findings: findingsOf(runs),
    timeToDetect: timeSummary(
      measured.flatMap(run => run.secondsToDetect ?? []),
    ),
    timeToAlert: timeSummary(measured.flatMap(run => run.secondsToAlert ?? [])),
    detector: detectionScores(measured.flatMap(run => run.detector ?? [])),
    alerts: detectionScores(measured.flatMap(run => run.alerts ?? [])),
    rootCause: {
      runs: ranked.length,
      top1: shareOf(
        ranked.filter(run => run.rootCauseRight).length,
        ranked.length,
      ),
      top3: shareOf(
        ranked.filter(run => (run.rootCauseRank ?? Infinity) <= 3).length,
        ranked.length,
      ),
    },
  };
}
