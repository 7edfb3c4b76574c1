import { withholdLogs } from '@faultline/connectors';
import { USERS } from '@faultline/core';
import { DrillExport, DrillReport } from '@faultline/plugin-chaos-common';
import { Access, Caller } from '../access/Access';
import { Drill } from '../drills/state/Drill';
import { toReport } from '../drills/state/toReport';
import { DrillStore } from '../drills/store/DrillStore';
import { hideLogWords, quotesLogs } from '../drills/store/hideLogWords';
import { Analysis } from '../platform/Analysis';
import { groupRef } from '../platform/groupRef';
import { ExportStore } from './ExportStore';

/** Shows what a service logged only to its owners and to administrators. */
export class LogAccess {
  constructor(
    private readonly access: Pick<Access, 'standingOf'>,
    private readonly drills: Pick<DrillStore, 'drill'>,
    private readonly exports: Pick<ExportStore, 'read'>,
    private readonly analysis: Analysis,
  ) {}

  async report(caller: Caller, drillId: string): Promise<DrillReport> {
    const drill = await this.drills.drill(drillId);
    const report = toReport(drill);
    if (!quotesLogs(report)) return report;
    // A report stays readable while the catalog is down.
    const readable = await this.readableBy(caller, drill).catch(
      (): string[] => [],
    );
    return hideLogWords(
      report,
      name => readable === 'all' || readable.includes(name),
    );
  }

  async export(caller: Caller, drillId: string): Promise<DrillExport> {
    const { files } = await this.exports.read(drillId);
    const drill = await this.drills.drill(drillId);
    const readable = await this.readableBy(caller, drill);
    if (readable === 'all') return { files, withheldLogs: [] };
    return this.analysis.run(withholdLogs, [files, [USERS, ...readable]]);
  }

  /** The services whose logs the caller may read. */
  private async readableBy(
    caller: Caller,
    drill: Drill,
  ): Promise<string[] | 'all'> {
    const { groups, isAdministrator } = await this.access.standingOf(caller);
    // A drill of release 0.1.0 knows only the catalog's word.
    const owners = drill.logOwners ?? toReport(drill).reach;
    if (isAdministrator) return 'all';
    return owners
      .filter(({ owner }) => groups.has((owner && groupRef(owner)) ?? ''))
      .map(({ service }) => service);
  }
}
