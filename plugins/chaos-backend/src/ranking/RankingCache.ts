import {
  DatabaseSourceStore,
  SourceRow,
} from '../topology/DatabaseSourceStore';
import { Analysis } from '../platform/Analysis';
import { sourceId, SourceKey, UPLOAD } from '../topology/Source';
import { RankingConfig } from './readRankingConfig';
import { serialised } from '../platform/serialised';
import { RankingSnapshot } from './RankingSnapshot';
import { StoredSources } from './rankSources';

/** Keeps this replica's view in step with the store, whoever wrote to it. */
export class RankingCache {
  private readonly included = new Set<string>();
  private built?: {
    view: RankingSnapshot;
    fingerprint: string;
    checkedAt: number;
  };

  constructor(
    private readonly store: DatabaseSourceStore,
    private readonly config: RankingConfig,
    private readonly analysis: Analysis,
  ) {}

  /** Of the stored sources, only these and the uploads are used: others have left the configuration. */
  include(sources: SourceKey[]): void {
    for (const source of sources) this.included.add(sourceId(source));
  }

  /** The view of all that is stored now. */
  readonly current = serialised(async (): Promise<RankingSnapshot> => {
    const rows = await this.rows();
    const fingerprint = JSON.stringify(
      rows.map(row => [row.id, row.version, row.attempted_at, row.error]),
    );
    const view =
      this.built?.fingerprint === fingerprint
        ? this.built.view
        : await this.build(rows);
    this.built = { view, fingerprint, checkedAt: Date.now() };
    return view;
  });

  /** The last view, if it was current within this time. */
  recent(maxAgeMs: number): RankingSnapshot | undefined {
    return this.built && Date.now() - this.built.checkedAt <= maxAgeMs
      ? this.built.view
      : undefined;
  }

  async rows(): Promise<SourceRow[]> {
    const rows = await this.store.list();
    return rows.filter(row => row.type === UPLOAD || this.included.has(row.id));
  }

  private async build(rows: SourceRow[]): Promise<RankingSnapshot> {
    const sources: StoredSources = {};
    for (const row of rows)
      sources[row.id] = { row, parts: await this.store.load(row) };
    return RankingSnapshot.build(sources, this.config, this.analysis);
  }
}
