import { LoggerService } from '@backstage/backend-plugin-api';
import { InputError, NotFoundError } from '@backstage/errors';
import { isServiceRef, refOf } from '@faultline/core';
import { SourceStatus } from '@faultline/plugin-chaos-common';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Analysis } from '../platform/Analysis';
import { messageOf } from '../platform/messageOf';
import { CatalogSource } from '../topology/CatalogSource';
import { DatabaseSourceStore } from '../topology/DatabaseSourceStore';
import { Source, sourceId, SourceKey, UPLOAD } from '../topology/Source';
import { readUpload, Upload } from '../topology/readUpload';
import { SourceReader, statusOf } from '../topology/SourceReader';
import { serialised } from '../platform/serialised';
import { RankingSnapshot } from './RankingSnapshot';
import { RankingCache } from './RankingCache';

/** Up to this many services, catching up is quick enough for a page to wait for it. */
const SMALL_TOPOLOGY = 1000;
const LARGE_VIEW_MAX_AGE_MS = 15 * 60_000;
const LARGE_CATALOG_CHECK_MS = 30_000;
/** How long a request waits for a catalog or an environment that is slow to answer. */
const PATIENCE_MS = 3000;
const MAX_UPLOADS = 200;

export interface RankingSources {
  catalog: CatalogSource;
  /** Those of `chaos.traces` and `chaos.incidents`. */
  configured: Source[];
  deployments: Source;
  newDeployments: Source;
  drills: Source;
}

/** Decides when sources are read, and which view a caller gets. */
export class RankingService {
  private readonly reader: SourceReader;
  private catalogCheckedAt = 0;

  constructor(
    private readonly store: DatabaseSourceStore,
    private readonly views: RankingCache,
    private readonly sources: RankingSources,
    private readonly analysis: Analysis,
    private readonly logger: LoggerService,
  ) {
    this.reader = new SourceReader(store, logger);
  }

  readonly refresh = serialised(async (): Promise<void> => {
    const { configured, deployments } = this.sources;
    await this.readCatalog();
    await Promise.all([
      ...configured.map(source => this.reader.read(source)),
      this.reader.read(deployments),
    ]);
    // Last, so that it knows every drill that the imported incidents can stem from.
    await this.rerank();
    await this.store.sweep();
  });

  readonly rerank = serialised(async (): Promise<void> => {
    await this.reader.read(this.sources.drills);
    await this.views.current();
  });

  /** The view for a page. A large topology is brought up to date behind the reply. */
  async view(): Promise<RankingSnapshot> {
    const recent = this.views.recent(LARGE_VIEW_MAX_AGE_MS);
    if (!recent || recent.services.size <= SMALL_TOPOLOGY) {
      await this.briefly(this.catchUp());
      return this.views.current();
    }
    if (Date.now() - this.catalogCheckedAt > LARGE_CATALOG_CHECK_MS) {
      this.catalogCheckedAt = Date.now();
      this.logged(this.catchUp());
    }
    this.logged(this.views.current());
    return recent;
  }

  /** A view that has this entity as the catalog has it now, unless the catalog is down. */
  async viewWith(entityRef: string): Promise<RankingSnapshot> {
    if (!isServiceRef(entityRef)) return this.views.current();
    const { catalog } = this.sources;
    const { entities = [] } = await this.store.load(catalog);
    const stored = entities.find(entity => refOf(entity) === entityRef);
    const live = await this.briefly(
      catalog.find(entityRef).then(entity => ({ entity })),
    );
    if (live && !isDeepStrictEqual(live.entity, stored))
      await this.readCatalogAndNewcomers();
    return this.views.current();
  }

  async statuses(): Promise<SourceStatus[]> {
    const rows = await this.views.rows();
    const { catalog, configured } = this.sources;
    const uploads = rows.filter(row => row.type === UPLOAD);
    const view = await this.briefly(this.views.current());
    return [catalog, ...configured, ...uploads].map(key =>
      statusOf(
        key,
        rows.find(row => row.id === sourceId(key)),
        view?.uses[sourceId(key)],
      ),
    );
  }

  async saveUpload(upload: Upload, body: Readable): Promise<SourceStatus> {
    const key = { kind: upload.kind, name: upload.name, type: UPLOAD };
    const others = (await this.views.rows()).filter(
      row => row.type === UPLOAD && row.id !== sourceId(key),
    );
    if (others.length >= MAX_UPLOADS) {
      throw new InputError(
        `The limit of ${MAX_UPLOADS} uploaded files is reached. Remove one first.`,
      );
    }
    const snapshot = await readUpload(body, upload, this.analysis);
    await this.store.save(key, snapshot, new Date());
    // The reply says which of the file's names the catalog knows.
    await this.briefly(this.catchUp());
    await this.rerank();
    const rows = await this.views.rows();
    return statusOf(
      key,
      rows.find(row => row.id === sourceId(key)),
      (await this.views.current()).uses[sourceId(key)],
    );
  }

  async removeUpload(key: SourceKey): Promise<void> {
    if (!(await this.store.remove(key)))
      throw new NotFoundError(`No ${key.kind} upload is named ${key.name}`);
    await this.rerank();
  }

  private readonly readCatalog = serialised(() =>
    this.reader.read(this.sources.catalog),
  );

  private readonly readNewDeployments = serialised(() =>
    this.reader.read(this.sources.newDeployments),
  );

  /** Reads the catalog ahead of schedule if it is back, or has changed in size as it does after a first start. */
  private readonly catchUp = serialised(async (): Promise<void> => {
    const { catalog } = this.sources;
    const count = await catalog.count();
    const { entities = [] } = await this.store.load(catalog);
    const rows = await this.views.rows();
    const { state } = statusOf(
      catalog,
      rows.find(row => row.id === sourceId(catalog)),
    );
    if (count !== entities.length || state !== 'fresh')
      await this.readCatalogAndNewcomers();
  });

  private async readCatalogAndNewcomers(): Promise<void> {
    await this.readCatalog();
    await this.briefly(this.readNewDeployments());
  }

  /** Gives undefined if the work fails or is slow. Slow work carries on. */
  private async briefly<Result>(
    work: Promise<Result>,
  ): Promise<Result | undefined> {
    return Promise.race([
      this.logged(work),
      sleep(PATIENCE_MS, undefined, { ref: false }),
    ]);
  }

  private async logged<Result>(
    work: Promise<Result>,
  ): Promise<Result | undefined> {
    return work.catch(error => {
      this.logger.warn(
        `Could not bring the ranking up to date: ${messageOf(error)}`,
      );
      return undefined;
    });
  }
}
