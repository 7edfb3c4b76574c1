import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { urlVariable } from '../runtime/settings';
import { bundleShop, NODE_FLAGS } from './bundleShop';
import { readVariant, ShopOptions, speaksGrpc } from './readVariant';

/** Writes the shop's code into `folder`, and gives the manifest by which the sandbox runs it. */
export async function renderSandbox(
  options: ShopOptions & { folder: string },
): Promise<object> {
  const services = readVariant(options);
  const script = join(options.folder, 'shop.cjs');
  await writeFile(script, await bundleShop());
  return {
    namespace: 'shop',
    services: services.map(({ name, owner, replicas, env, dependencies }) => ({
      name,
      owner,
      replicas,
      command: [process.execPath, ...NODE_FLAGS, script],
      env,
      readinessPath: '/healthz',
      ...(speaksGrpc(name) && { grpcPortVariable: 'GRPC_PORT' }),
      dependencies: dependencies.map(service => ({
        service,
        urlVariable: urlVariable(service),
        protocol: speaksGrpc(service) ? 'grpc' : 'http',
      })),
    })),
  };
}
