import { chaosRankFaultName } from '@faultline/core';
import { Place, Ranking } from '@faultline/plugin-chaos-common';
import { Terminal } from '../Terminal';
import { formatManifests, ManifestFlags } from './formatManifests';
import { formatCsv, formatTable } from './tables';

const USUAL_TABLE_ROWS = 20;
const USUAL_MANIFESTS = 5;

export interface RankingFlags extends ManifestFlags {
  output: 'table' | 'json' | 'csv' | 'litmus' | 'chaos-mesh';
  /** 0 is all. */
  topN?: number;
}

/** ChaosRank's field names, and then ours. */
interface Row
  extends Pick<
    Place,
    | 'rank'
    | 'service'
    | 'entityRef'
    | 'risk'
    | 'fragility'
    | 'confidence'
    | 'reasoning'
    | 'owner'
    | 'breakdown'
  > {
  blast_radius: number;
  suggested_fault: string | null;
  suggested_dependency?: string;
  blast_radius_notes?: string;
}

function rowsOf({ model, places }: Ranking, notes?: string): Row[] {
  return places.map(place => ({
    rank: place.rank,
    service: place.service,
    entityRef: place.entityRef,
    risk: place.risk,
    blast_radius: place.blastRadius,
    fragility: place.fragility,
    suggested_fault:
      model === 'chaosrank' && place.suggestedFault
        ? chaosRankFaultName(place.suggestedFault)
        : place.suggestedFault ?? null,
    suggested_dependency: place.suggestedDependency,
    confidence: place.confidence,
    reasoning: place.reasoning,
    blast_radius_notes: notes,
    owner: place.owner,
    breakdown: place.breakdown,
  }));
}

function table({ model }: Ranking, rows: Row[]): string {
  const factors =
    model === 'chaosrank'
      ? ['Blast radius', 'Fragility']
      : ['Consequence', 'Likelihood'];
  return formatTable([
    [
      'Rank',
      'Service',
      'Risk',
      ...factors,
      'Suggested fault',
      'Confidence',
      'Why',
    ],
    ...rows.map(row => [
      row.rank,
      row.service,
      ...[row.risk, row.blast_radius, row.fragility].map(n => n.toFixed(3)),
      [row.suggested_fault ?? 'none', row.suggested_dependency]
        .filter(Boolean)
        .join(' → '),
      row.confidence,
      row.reasoning,
    ]),
  ]);
}

export function printRanking(
  ranking: Ranking & { asyncNote?: string },
  flags: RankingFlags,
  terminal: Terminal,
): void {
  const { output, topN } = flags;
  const rows = rowsOf(ranking, ranking.asyncNote);
  terminal.warn(ranking.warnings);
  // As in ChaosRank, what is meant for programs is never cut short.
  if (output === 'json') terminal.json(rows);
  else if (output === 'csv') {
    terminal.result(
      formatCsv(
        [
          'rank',
          'service',
          'entityRef',
          'risk',
          'blast_radius',
          'fragility',
          'suggested_fault',
          'suggested_dependency',
          'confidence',
          'reasoning',
          'owner',
        ],
        rows,
      ),
    );
  } else {
    const usual = output === 'table' ? USUAL_TABLE_ROWS : USUAL_MANIFESTS;
    const count = (topN ?? usual) || rows.length;
    terminal.result(
      output === 'table'
        ? table(ranking, rows.slice(0, count))
        : formatManifests(
            { chosen: ranking.places.slice(0, count), all: ranking.places },
            output,
            flags,
            terminal,
          ),
    );
    if (count < rows.length)
      terminal.progress(
        `The first ${count} of ${rows.length} services. For all, add --top-n 0.`,
      );
  }
}
