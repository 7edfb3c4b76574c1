import { Graph } from '@faultline/plugin-chaos-common';
import { DrillStore } from './store/DrillStore';

const MOST = 200;

/** The drills that services may be feeling now. */
export async function liveDrills(store: DrillStore): Promise<Graph['drills']> {
  const { items } = await store.list({ active: true, limit: MOST, offset: 0 });
  const live: Graph['drills'] = [];
  for (const { id, title, stage } of items) {
    if (stage === 'queued') continue;
    const { reach } = await store.report(id);
    const ids = (members: typeof reach): string[] =>
      members.map(({ service }) => service);
    live.push({
      id,
      title,
      targets: ids(reach.filter(({ role }) => role === 'target')),
      reach: ids(reach),
    });
  }
  return live;
}
