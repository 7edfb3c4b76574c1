import {
  faultName,
  FaultRequest,
  RunnerProvider,
} from '@faultline/plugin-chaos-node';
import { Toxic } from './ToxiproxyClient';

export const TOXIPROXY_FAULTS: RunnerProvider['faults'] = {
  latency: { on: 'both', verified: 'real', how: '`latency` toxic' },
  partition: { on: 'both', verified: 'real', how: '`reset_peer` toxic' },
  'connection-timeout': {
    on: 'both',
    verified: 'real',
    how: '`timeout` toxic that never closes',
  },
};

/** A toxic cannot expire or carry a label, so its name holds the drill and the deadline. */
export function toxicFor({ drillId, fault, deadline }: FaultRequest): Toxic {
  const name = `${faultName(drillId)}-until-${Math.floor(
    Date.parse(deadline) / 1000,
  )}`;
  // Toxicity is drawn per connection, so anything less could spare a whole pool.
  const common = { name, toxicity: 1 };
  if (fault.type === 'latency') {
    const attributes = { latency: fault.latencyMs, jitter: fault.jitterMs };
    return { ...common, type: 'latency', stream: 'downstream', attributes };
  }
  // Upstream, so that the calls which fail are not carried out either.
  const type = fault.type === 'partition' ? 'reset_peer' : 'timeout';
  return { ...common, type, stream: 'upstream', attributes: { timeout: 0 } };
}

/** The deadline in the name of one of our toxics, in ISO 8601. */
export function deadlineIn(toxicName: string): string | undefined {
  const seconds = /-until-(\d{1,11})$/.exec(toxicName)?.[1];
  return seconds && new Date(Number(seconds) * 1000).toISOString();
}
