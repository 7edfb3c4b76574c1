import { plain } from '@faultline/core';
import { Campaign, CampaignRun } from '@faultline/plugin-chaos-common';
import { stringify } from 'csv-stringify/sync';

function rowOf({ id, title, environment }: Campaign, run: CampaignRun): object {
  const { target, fault, workload } = run.experiment;
  const { type, durationSeconds, ...parameters } = fault;
  const { measures } = run;
  return {
    campaign_id: id,
    campaign: title,
    run: run.number,
    title: run.title,
    environment,
    service: target.service,
    dependency: target.dependency,
    fault: type,
    parameters,
    duration_seconds: durationSeconds,
    workload: workload.profile,
    rps: workload.rps,
    state: run.state,
    drill_id: run.drillId,
    started_at: measures?.startedAt,
    ended_at: measures?.endedAt,
    verdict: run.verdict,
    hypothesis_held: run.hypothesisHeld,
    usable: measures?.usable,
    error_rate: measures?.errorRate,
    p99_ms: measures?.p99Ms,
    seconds_to_recover: measures?.secondsToRecover,
    seconds_to_detect: measures?.secondsToDetect,
    seconds_to_alert: measures?.secondsToAlert,
    detector_true_positives: measures?.detector?.truePositives,
    detector_false_positives: measures?.detector?.falsePositives,
    detector_false_negatives: measures?.detector?.falseNegatives,
    alert_true_positives: measures?.alerts?.truePositives,
    alert_false_positives: measures?.alerts?.falsePositives,
    alert_false_negatives: measures?.alerts?.falseNegatives,
    root_cause_right: measures?.rootCauseRight,
    root_cause_rank: measures?.rootCauseRank,
    findings: measures?.findings.map(finding => finding.title).join('. '),
    summary: run.summary,
  };
}

/** A row for each planned run. What is unknown is an empty cell, and no cell is a formula. */
export function runsToCsv(campaign: Campaign): string {
  return stringify(
    campaign.runs.map(run => rowOf(campaign, run)),
    // Text is always quoted, so that a spreadsheet that splits at semicolons finds no cell inside it.
    {
      header: true,
      bom: true,
      record_delimiter: 'windows',
      escape_formulas: true,
      quoted_string: true,
      cast: {
        boolean: String,
        string: plain,
        object: value => plain(JSON.stringify(value)),
      },
    },
  );
}
