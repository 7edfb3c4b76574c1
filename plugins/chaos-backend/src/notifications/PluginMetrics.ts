import {
  MetricsService,
  MetricsServiceCounter,
  MetricsServiceHistogram,
} from '@backstage/backend-plugin-api/alpha';
import { DrillSummary, Firing } from '@faultline/plugin-chaos-common';

export type Gauges = Record<
  'activeDrills' | 'lockedTargets' | 'pausedSchedules',
  () => Promise<number>
>;

/** What the plugin reports of itself. No attribute grows with the catalog. */
export class PluginMetrics {
  private readonly ended: MetricsServiceCounter;
  private readonly duration: MetricsServiceHistogram;
  private readonly slots: MetricsServiceCounter;
  private readonly delay: MetricsServiceHistogram;

  constructor(metrics: MetricsService, gauges: Gauges) {
    this.ended = metrics.createCounter('chaos.drills.ended', {
      description: 'Drills that have ended',
    });
    this.duration = metrics.createHistogram('chaos.drills.duration', {
      description: 'From the request for a drill to its end',
      unit: 's',
    });
    this.slots = metrics.createCounter('chaos.schedules.slots', {
      description: 'Slots that were fired or skipped',
    });
    this.delay = metrics.createHistogram('chaos.schedules.delay', {
      description: 'From a slot until its drill was queued',
      unit: 's',
    });
    for (const [name, description, count] of [
      [
        'chaos.drills.active',
        'Drills that are queued or running',
        gauges.activeDrills,
      ],
      [
        'chaos.targets.locked',
        'Targets whose cleanup is unconfirmed',
        gauges.lockedTargets,
      ],
      [
        'chaos.schedules.paused',
        'Schedules that are paused',
        gauges.pausedSchedules,
      ],
    ] as const) {
      metrics
        .createObservableGauge(name, { description })
        .addCallback(async result => result.observe(await count()));
    }
  }

  countEnd({
    environment,
    verdict,
    cleanup,
    createdAt,
    endedAt,
  }: DrillSummary): void {
    this.ended.add(1, { environment, verdict: verdict!, cleanup });
    this.duration.record(
      (Date.parse(endedAt!) - Date.parse(createdAt)) / 1000,
      { environment },
    );
  }

  countFiring({ at, skip }: Firing, now: number): void {
    this.slots.add(1, { outcome: skip?.kind ?? 'fired' });
    if (!skip) this.delay.record((now - Date.parse(at)) / 1000);
  }
}
