import { Duplex, PassThrough } from 'node:stream';
import type { KubeConfig } from '@kubernetes/client-node';
import { ClusterError } from './ClusterError';
import { loadClient } from './loadClient';

export const FORWARD_RIGHTS = ['get', 'create'].map(verb => ({
  verb,
  resource: 'pods/portforward',
}));

export interface PodPort {
  namespace: string;
  pod: string;
  port: number;
}

/** Joins a stream to a port on a pod's own loopback. Each ends with the other. */
export async function forwardPort(
  kubeConfig: KubeConfig,
  { namespace, pod, port }: PodPort,
  stream: Duplex,
): Promise<void> {
  const { PortForward } = await loadClient();
  const failures = new PassThrough().on('data', () => stream.destroy());
  const socket = await new PortForward(kubeConfig)
    .portForward(namespace, pod, [port], stream, failures, stream)
    .catch(event => {
      const status = /response: (\d+)/.exec(event.message)?.[1];
      throw status
        ? new ClusterError(
            `The cluster answered ${status} to a port-forward to ${pod}. Check that rbac/role.yaml is applied in ${namespace}.`,
            Number(status),
          )
        : event;
    });
  if (typeof socket === 'function') return;
  socket.on('close', () => stream.end());
  if (stream.destroyed) socket.terminate();
  stream.on('close', () => socket.terminate());
}
