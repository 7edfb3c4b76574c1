import assert from 'node:assert/strict';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { countBy, merge } from 'lodash';
import { postgresConfig } from '../../support/labPortal';
import { Portal } from '../../support/portal';
import { startSandbox } from '../../support/sandbox';
import { cutCart, SHORT_WINDOWS } from './support';

const REQUESTS = 50;

/** Starts many drills on one target at once, half through each of two replicas on PostgreSQL. */
export async function simultaneousStarts(): Promise<string[]> {
  const sandbox = await startSandbox({
    variant: 'hardened',
    services: ['frontend', 'cart', 'cart-store'],
  });
  const environment = merge({}, sandbox.environmentConfig, {
    signals: { windowSeconds: 2 },
  });
  const config = merge(
    {
      chaos: {
        environments: { sandbox: environment },
        drills: { sampleSeconds: 0.5 },
      },
    },
    SHORT_WINDOWS,
    postgresConfig(),
  );
  const portals: Portal[] = [];
  try {
    portals.push(await Portal.start({ config }));
    portals.push(await Portal.start({ config }));
    const experiment = await cutCart(portals[0], {
      fault: { durationSeconds: 2 },
    });
    const ids = await Promise.all(
      Array.from({ length: REQUESTS }, (_, index) =>
        portals[index % 2].startDrill(experiment),
      ),
    );
    const reports: DrillReport[] = [];
    for (const id of ids)
      reports.push(await portals[0].until(id, undefined, 2000));

    const injected = reports
      .filter(report => report.injection)
      .sort((a, b) => a.endedAt!.localeCompare(b.endedAt!));
    const overlaps = injected.filter(
      (report, index) =>
        index > 0 && report.baseline!.start < injected[index - 1].endedAt!,
    );
    assert.equal(overlaps.length, 0, 'Drills ran at the same time');
    const ranBy = await Promise.all(
      portals.map(
        async portal =>
          new Set(
            (
              await portal.log()
            ).match(/(?<=chaos\.drill-end.*"drillId":")[\w-]+/g),
          ).size,
      ),
    );
    return [
      `${REQUESTS} simultaneous starts: ${injected.length} injected, ${
        overlaps.length
      } overlapped. The replicas ran ${ranBy.join(' and ')}.`,
      `Verdicts: ${JSON.stringify(countBy(reports, 'verdict'))}.`,
    ];
  } finally {
    await Promise.all(portals.map(portal => portal.stop()));
    await sandbox.stop();
  }
}
