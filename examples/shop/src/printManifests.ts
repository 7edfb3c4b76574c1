import { parseArgs } from 'node:util';
import { renderKubernetes } from './deploy/renderKubernetes';

async function printManifests(): Promise<void> {
  const { values } = parseArgs({
    options: {
      variant: { type: 'string', default: 'weak' },
      namespace: { type: 'string', default: 'shop' },
      image: { type: 'string', default: 'node:24-slim' },
      'collector-url': { type: 'string' },
      services: { type: 'string' },
    },
  });
  const items = await renderKubernetes({
    variant: values.variant,
    namespace: values.namespace,
    image: values.image,
    collectorUrl: values['collector-url'],
    services: values.services?.split(','),
  });
  const list = { apiVersion: 'v1', kind: 'List', items };
  process.stdout.write(`${JSON.stringify(list, null, 2)}\n`);
}

printManifests().catch(error => {
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 2;
});
