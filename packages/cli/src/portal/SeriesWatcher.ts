import { Series } from '@faultline/plugin-chaos-common';
import { Terminal } from '../Terminal';
import { PortalClient } from './PortalClient';
import { Watcher } from './Watcher';

function newsOf({ plan, steps }: Series): Record<string, string> {
  return Object.fromEntries(
    steps.flatMap(({ title, drillId, verdict, summary }, index) => {
      const place = `[${index + 1}/${plan.experiments.length}]`;
      const lines = [
        `${place} ${title}${drillId ? ` (drill ${drillId})` : ''}`,
        ...(verdict ? [`${place} ${summary}`] : []),
      ];
      return lines.map(line => [line, line]);
    }),
  );
}

/** Follows a series to its end, and tells the start and the verdict of each drill. */
export class SeriesWatcher extends Watcher<Series> {
  constructor(portal: PortalClient, terminal: Terminal) {
    super(terminal, {
      noun: 'series',
      read: id => portal.call('getOneSeries', id),
      stop: (id, reason) => portal.call('stopSeries', id, { reason }),
      isDone: ({ state }) => state !== 'running',
      newsOf,
      whereToLook: ({ entityRef }) => `the Chaos tab of ${entityRef}`,
    });
  }
}
