import { DrillReport } from '@faultline/plugin-chaos-common';
import { Terminal } from '../Terminal';
import { PortalClient } from './PortalClient';
import { Watcher } from './Watcher';

/** Follows a drill to its end, and tells each stage. */
export class DrillWatcher extends Watcher<DrillReport> {
  constructor(portal: PortalClient, terminal: Terminal) {
    super(terminal, {
      noun: 'drill',
      read: id => portal.call('getDrill', id),
      stop: (id, reason) => portal.call('stopDrill', id, { reason }),
      isDone: ({ stage }) => stage === 'done',
      newsOf: ({ stage, summary }) =>
        stage === 'done' ? {} : { [stage]: `[${stage}] ${summary}` },
      whereToLook: ({ id }) => `"faultline drill report ${id}"`,
    });
  }
}
