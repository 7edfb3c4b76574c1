// Runs in an ephemeral container: injects one fault, reports on it in its log, and undoes it.
import { existsSync } from 'node:fs';
import {
  Order,
  ORDER_VARIABLE,
  START_FILE,
  STOP_FILE,
  VOLUME_PATH,
} from '../../src/runners/api/protocol';
import { DiskInjection } from './fault/DiskInjection';
import { Injection } from './fault/Injection';
import { KillInjection } from './fault/KillInjection';
import { NetworkInjection } from './fault/network/NetworkInjection';
import { SweepInjection } from './fault/network/SweepInjection';
import { runFault } from './fault/runFault';
import { StressInjection } from './fault/StressInjection';

function injectionFor({ name, spec }: Order): Injection {
  switch (spec.kind) {
    case 'network':
      return new NetworkInjection(name, spec.fault, spec.scope);
    case 'sweep':
      return new SweepInjection(name, spec);
    case 'disk':
      return new DiskInjection(`${VOLUME_PATH}/.${name}`, spec);
    case 'kill':
      return new KillInjection();
    default:
      return new StressInjection(spec);
  }
}

const order: Order = JSON.parse(process.env[ORDER_VARIABLE]!);
let terminated = false;
process.on('SIGTERM', () => {
  terminated = true;
});

runFault(order, injectionFor(order), {
  isStarted: () => existsSync(START_FILE),
  isStopped: () => terminated || existsSync(STOP_FILE),
  report: report => console.log(JSON.stringify(report)),
}).then(isClean => process.exit(isClean ? 0 : 1));
