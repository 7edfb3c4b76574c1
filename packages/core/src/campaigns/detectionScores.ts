import {
  DetectionCounts,
  DetectionScores,
} from '@faultline/plugin-chaos-common';

/** Null where there is nothing to take a share of. */
export function shareOf(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

/** Pools the counts of runs. */
export function detectionScores(runs: DetectionCounts[]): DetectionScores {
  const total = (name: keyof DetectionCounts): number =>
    runs.reduce((sum, counts) => sum + counts[name], 0);
  const [hits, wrong, missed] = [
    total('truePositives'),
    total('falsePositives'),
    total('falseNegatives'),
  ];
  return {
    runs: runs.length,
    truePositives: hits,
    falsePositives: wrong,
    falseNegatives: missed,
    precision: shareOf(hits, hits + wrong),
    recall: shareOf(hits, hits + missed),
    f1: shareOf(2 * hits, 2 * hits + wrong + missed),
  };
}
