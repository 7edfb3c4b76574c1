import { withholdLogs } from '@faultline/connectors';
import { USERS } from '@faultline/core';
import { DrillExport, DrillReport } from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { groupRef } from '../platform/groupRef';
import { DrillRecord } from '../drills/DrillRecord';
import { DrillStore } from '../drills/store/DrillStore';
import { ExportStore } from './ExportStore';
import { hideLogWords, quotesLogs } from '../drills/store/hideLogWords';

/** Shows what a service logged only to its owners and to administrators. */
export class LogAccess {
  constructor(
    private readonly access: Pick<Access, 'standingOf'>,
    private readonly drills: Pick<DrillStore, 'record'>,
    private readonly exports: Pick<ExportStore, 'read'>,
  ) {}

  async report(caller: Caller, drillId: string): Promise<DrillReport> {
    const record = await this.drills.record(drillId);
    if (!quotesLogs(record.report)) return record.report;
    // A report stays readable while the catalog is down.
    const mayRead = await this.rightsOf(caller, record).catch(() => undefined);
    return hideLogWords(record.report, mayRead);
  }

  async export(caller: Caller, drillId: string): Promise<DrillExport> {
    const { files } = await this.exports.read(drillId);
    const mayRead = await this.rightsOf(
      caller,
      await this.drills.record(drillId),
    );
    return withholdLogs(files, name => name === USERS || mayRead(name));
  }

  private async rightsOf(
    caller: Caller,
    { work, report }: DrillRecord,
  ): Promise<(service: string) => boolean> {
    const { groups, isAdministrator } = await this.access.standingOf(caller);
    // A drill of release 0.1.0 knows only the catalog's word.
    const owners = work.logOwners ?? report.reach;
    return name =>
      isAdministrator ||
      owners.some(
        ({ service, owner }) =>
          service === name && groups.has((owner && groupRef(owner)) ?? ''),
      );
  }
}
