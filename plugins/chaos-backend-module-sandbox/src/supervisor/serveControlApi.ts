import { NotFoundError } from '@backstage/errors';
import { proxyCommandSchema } from '@faultline/plugin-chaos-common';
import {
  ControlRequest,
  Listener,
  serveControl,
  tokenDigest,
} from '@faultline/proxy';
import { faultOrderSchema, LOOPBACK, sweepOrderSchema } from '../protocol/api';
import { Supervisor } from './Supervisor';

async function answer(
  supervisor: Supervisor,
  { route, body }: ControlRequest,
): Promise<object> {
  const { faults } = supervisor;
  const [, action = route, id] = /^(.+\/)([\w-]{1,100})$/.exec(route) ?? [];
  if (route === 'GET /services') return supervisor.status();
  if (route === 'GET /faults') return faults.list();
  if (action === 'POST /sweeps/')
    return faults.command(id, await body(proxyCommandSchema));
  if (action === 'PUT /sweeps/')
    supervisor.sweep(id, await body(sweepOrderSchema));
  else if (action === 'PUT /faults/')
    supervisor.inject(id, await body(faultOrderSchema));
  else if (action === 'DELETE /faults/') faults.end(id);
  else if (action !== 'GET /faults/')
    throw new NotFoundError('There is no such route.');
  return faults.state(id);
}

/** Serves, on loopback, the API through which the backend sees the services and injects faults. */
export function serveControlApi(
  supervisor: Supervisor,
  { token, port = 0 }: { token: string; port?: number },
): Promise<Listener> {
  return serveControl(
    { host: LOOPBACK, port, digest: tokenDigest(token) },
    request => answer(supervisor, request),
  );
}
