import {
  CorrectSignalRequest,
  SignalCorrection,
} from '@faultline/plugin-chaos-common';
import { Knex } from 'knex';
import { STORED } from '../platform/STORED';

interface Row {
  environment: string;
  service: string;
  correction: string;
}

/** Owners' corrections of how their services' requests are counted. */
export class CorrectionStore {
  constructor(private readonly knex: Knex) {}

  /** By service id. */
  async of(
    environment: string,
    services: string[],
  ): Promise<Record<string, SignalCorrection>> {
    const rows = await this.knex<Row>('signal_corrections')
      .where({ environment })
      .whereIn('service', services);
    return Object.fromEntries(
      rows.map(({ service, correction }) => [
        service,
        STORED.signal_corrections.correction.read(correction),
      ]),
    );
  }

  async save({ correction, ...key }: CorrectSignalRequest): Promise<void> {
    const table = this.knex<Row>('signal_corrections');
    if (!correction) await table.where(key).delete();
    else
      await table
        .insert({
          ...key,
          correction: STORED.signal_corrections.correction.write(correction),
        })
        .onConflict(['environment', 'service'])
        .merge();
  }
}
