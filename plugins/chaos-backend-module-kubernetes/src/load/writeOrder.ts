import { isIPv6 } from 'node:net';
import { LoadPlan, PlannedRequest } from '@faultline/plugin-chaos-common';
import { Receiver, receiverKey, receiversOf } from '@faultline/workload';
import { chooseServicePort, schemeOf } from '../environment/httpPort';
import { MAX_AGE, NamespaceReader } from '../environment/NamespaceReader';
import { servicesOf } from '../environment/workloadParts';
import { LoadOrder } from './LoadOrder';

async function addressOf(
  reader: NamespaceReader,
  { namespace, name, protocol }: Receiver,
  signal: AbortSignal,
): Promise<{ baseUrl: string; host: string }> {
  const read = { namespace, maxAgeMs: MAX_AGE.live, signal };
  const [workloads, services] = await Promise.all([
    reader.workloads(read),
    reader.services(read),
  ]);
  const workload = workloads.find(({ metadata }) => metadata!.name === name);
  const chosen =
    workload &&
    chooseServicePort(name, servicesOf(workload, services), protocol);
  if (!chosen)
    throw new Error(
      `No Service with ${
        protocol ? 'a gRPC' : 'an HTTP'
      } port selects the pods of ${namespace}/${name}.`,
    );
  const { service, port } = chosen;
  const hostName = `${service.metadata!.name}.${namespace}.svc`;
  const { clusterIP = 'None' } = service.spec!;
  if (clusterIP === 'None') {
    // A headless Service maps no ports: its name leads straight to the pods.
    const podPort =
      workload
        .spec!.template.spec!.containers.flatMap(({ ports = [] }) => ports)
        .find(declared => declared.name === port.targetPort)?.containerPort ??
      port.targetPort ??
      port.port;
    return {
      baseUrl: `${schemeOf(port)}://${hostName}:${podPort}`,
      host: `${hostName}:${podPort}`,
    };
  }
  // By address, so that the cluster's DNS is not part of every measured latency.
  const address = isIPv6(clusterIP) ? `[${clusterIP}]` : clusterIP;
  return {
    baseUrl: `${schemeOf(port)}://${address}:${port.port}`,
    host: `${hostName}:${port.port}`,
  };
}

/** Binds each request to its receiver's Service. */
export async function writeOrder(
  reader: NamespaceReader,
  plan: LoadPlan,
  signal: AbortSignal,
): Promise<LoadOrder> {
  const baseUrls: LoadOrder['baseUrls'] = {};
  const hosts = new Map<string, string>();
  await Promise.all(
    receiversOf(plan.requests).map(async to => {
      const { baseUrl, host } = await addressOf(reader, to, signal);
      baseUrls[receiverKey(to)] = baseUrl;
      hosts.set(receiverKey(to), host);
    }),
  );
  const withHost = (request: PlannedRequest): PlannedRequest => ({
    ...request,
    headers: { host: hosts.get(receiverKey(request.to))!, ...request.headers },
    signIn: request.signIn && {
      ...request.signIn,
      steps: request.signIn.steps.map(step =>
        step.origin ? step : withHost(step),
      ),
    },
  });
  const requests = plan.requests.map(withHost);
  return { plan: { ...plan, requests }, baseUrls };
}
