import { Gap, GapPage, gapQuerySchema } from '@faultline/plugin-chaos-common';
import { z } from 'zod';

export function gapPage(
  gaps: Gap[],
  { kind, service, offset, limit }: z.infer<typeof gapQuerySchema>,
): GapPage {
  const counts = {
    'unmatched-name': 0,
    'undeclared-edge': 0,
    'unseen-edge': 0,
  };
  const named = gaps.filter(
    gap => !service || gap.service === service || gap.dependency === service,
  );
  for (const gap of named) counts[gap.kind]++;
  const matching = named.filter(gap => !kind || gap.kind === kind);
  return {
    items: matching.slice(offset, offset + limit),
    total: matching.length,
    counts,
  };
}
