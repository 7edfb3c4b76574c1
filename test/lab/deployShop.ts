import { parseArgs } from 'node:util';
import {
  Cluster,
  kubeconfigSource,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { runCommand } from './programs';
import { applyShop } from './shop/applyShop';

const USAGE = `Name the cluster explicitly:
  npm run shop:deploy -- --kubeconfig FILE --context NAME
    [--variant weak|hardened|FILE] [--namespace shop] [--image node:24-slim] [--collector-url ZIPKIN_URL]`;

runCommand(async () => {
  const { values } = parseArgs({
    options: {
      kubeconfig: { type: 'string' },
      context: { type: 'string' },
      variant: { type: 'string', default: 'weak' },
      namespace: { type: 'string' },
      image: { type: 'string', default: 'node:24-slim' },
      'collector-url': { type: 'string' },
    },
  });
  const { kubeconfig, context, variant, image } = values;
  if (!kubeconfig || !context) throw new Error(USAGE);
  const namespace =
    values.namespace ?? (variant === 'hardened' ? 'shop-hardened' : 'shop');
  await applyShop(await Cluster.from(kubeconfigSource(kubeconfig, context)), {
    variant,
    namespace,
    image,
    collectorUrl: values['collector-url'],
  });
  console.log(
    `The ${variant} shop is starting in the namespace ${namespace} of ${context}. To run drills on it, see docs/kubernetes.md.`,
  );
});
