import type { SandboxManifest } from '@faultline/plugin-chaos-backend-module-sandbox/supervisor';
import { urlVariable } from '../runtime/settings';
import { NODE_FLAGS } from './bundleShop';
import { readVariant, ShopOptions, speaksGrpc } from './readVariant';

export interface SandboxOptions extends ShopOptions {
  /** The file that holds the result of `bundleShop`. */
  script: string;
  /** What the agent's hook asks its callers for. */
  hookToken: string;
  /** Fixed ports for callers from outside, by service. */
  ports?: Record<string, number>;
}

/** The manifest by which the sandbox runs the shop. */
export function renderSandbox(options: SandboxOptions): SandboxManifest {
  const { script, hookToken, ports } = options;
  return {
    namespace: 'shop',
    services: readVariant(options).map(
      ({ name, owner, replicas, env, dependencies }) => ({
        name,
        owner,
        replicas,
        command: [process.execPath, ...NODE_FLAGS, script],
        env: {
          ...env,
          DRAIN_MS: '100',
          ...(name === 'assistant' && { HOOK_TOKEN: hookToken }),
        },
        port: ports?.[name],
        readinessPath: '/healthz',
        ...(speaksGrpc(name) && { grpcPortVariable: 'GRPC_PORT' }),
        dependencies: dependencies.map(service => ({
          service,
          urlVariable: urlVariable(service),
          protocol: speaksGrpc(service) ? 'grpc' : 'http',
        })),
      }),
    ),
  };
}
