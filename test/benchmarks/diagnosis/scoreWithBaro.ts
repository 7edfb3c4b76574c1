import { Telemetry } from '@faultline/core';

function percentile(sorted: number[], share: number): number {
  const position = share * (sorted.length - 1);
  const low = Math.floor(position);
  return (
    sorted[low] + (position - low) * (sorted[Math.ceil(position)] - sorted[low])
  );
}

/** BARO's robust scorer, for comparison: each metric's highest value after the injection, in interquartile ranges above its median before. */
export function scoreWithBaro(
  { metrics }: Telemetry,
  injectedAt: number,
): string[] {
  const scores = metrics.flatMap(({ service, times, values }) => {
    const before = values
      .filter((_, index) => times[index] < injectedAt)
      .sort((a, b) => a - b);
    const after = values.slice(before.length);
    if (new Set(before).size < 2 || new Set(after).size < 2) return [];
    const range = percentile(before, 0.75) - percentile(before, 0.25) || 1;
    return [
      {
        service,
        score: (Math.max(...after) - percentile(before, 0.5)) / range,
      },
    ];
  });
  return [
    ...new Set(
      scores.sort((a, b) => b.score - a.score).map(({ service }) => service),
    ),
  ];
}
