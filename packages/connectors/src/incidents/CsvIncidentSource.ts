import { Config } from '@backstage/config';
import { InputError } from '@backstage/errors';
import { IncidentSource } from '@faultline/plugin-chaos-node';
import { IANAZone } from 'luxon';
import { readFile, stat } from 'node:fs/promises';
import { configError, readChoice, readStringMap } from '../http/configError';
import {
  checkIncidentCsvSize,
  IncidentCsvOptions,
  readIncidentCsv,
} from '../formats/incidents/readIncidentCsv';
import { ownColumns } from '../formats/incidents/incidentWords';
import { readSeverities } from './AlertMapping';
import { DATE_ORDERS } from '../formats/incidents/TimestampReader';

/** Gives every incident of a file, however old: whoever keeps the file has chosen them. */
export class CsvIncidentSource implements IncidentSource {
  private readonly path: string;
  private readonly options: IncidentCsvOptions;

  constructor(config: Config) {
    this.path = config.getString('path');
    const timeZone = config.getOptionalString('timeZone');
    if (timeZone && !IANAZone.isValidZone(timeZone))
      throw configError(
        config,
        'timeZone',
        'must be a name such as Europe/Berlin',
      );
    this.options = {
      timeZone,
      dateOrder: readChoice(config, 'dateOrder', DATE_ORDERS),
      columns: ownColumns(readStringMap(config, 'columns')),
      severities: readSeverities(config),
    };
  }

  async read(
    _request: unknown,
    signal: AbortSignal,
  ): ReturnType<IncidentSource['read']> {
    try {
      checkIncidentCsvSize((await stat(this.path)).size);
      const bytes = await readFile(this.path, { signal });
      return readIncidentCsv(bytes, this.options);
    } catch (error) {
      const { message, syscall, code } = error as NodeJS.ErrnoException;
      throw new InputError(
        syscall
          ? `${this.path} cannot be read (${code}). Check the source's path.`
          : `${this.path}: ${message}`,
      );
    }
  }
}
