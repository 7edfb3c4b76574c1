import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { NotFoundError } from '@backstage/errors';
import { DrillExport, drillExportSchema } from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { StoredJson } from '../platform/StoredJson';

const FILES = new StoredJson(drillExportSchema.shape.files);

/** Keeps the telemetry that each drill was diagnosed from, for as long as its samples. */
export class ExportStore {
  constructor(private readonly knex: Knex) {}

  async save(drillId: string, files: DrillExport['files']): Promise<void> {
    await this.knex('drill_exports')
      .insert({
        drill_id: drillId,
        files: await promisify(gzip)(FILES.write(files)),
      })
      .onConflict('drill_id')
      .ignore();
  }

  async read(drillId: string): Promise<Pick<DrillExport, 'files'>> {
    const row = await this.knex('drill_exports')
      .where({ drill_id: drillId })
      .first('files');
    if (!row) {
      throw new NotFoundError(
        `Drill ${drillId} has no telemetry to export. It is kept from when a drill that injected ends, for as long as its samples.`,
      );
    }
    return {
      files: FILES.read((await promisify(gunzip)(row.files)).toString()),
    };
  }
}
