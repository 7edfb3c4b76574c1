import { JsonObject } from '@backstage/types';
import {
  CONTEXT,
  LAB_FILES,
  LabUrls,
  SCRAPE_SECONDS,
  SHOP_NAMESPACES,
  TOOLBOX_IMAGE,
} from './labSettings';

/** An entry of `chaos.environments`, under the shipped role. */
export function labEnvironmentConfig(namespaces: string[]): JsonObject {
  return {
    type: 'kubernetes',
    cluster: { kubeconfig: LAB_FILES.kubeconfig, context: CONTEXT },
    namespaces,
    toolboxImage: TOOLBOX_IMAGE,
  };
}

/** What points the portal at the full lab. */
export function labAppConfig(urls: LabUrls): JsonObject {
  const environment = (namespace: string, assistant: string) => ({
    ...labEnvironmentConfig([namespace]),
    signals: {
      type: 'prometheus',
      url: urls.prometheus,
      scrapeIntervalSeconds: SCRAPE_SECONDS.fast,
    },
    alertmanager: { url: urls.alertmanager },
    traces: { type: 'jaeger', url: urls.jaeger },
    runners: {
      hook: {
        endpoints: [{ service: 'assistant', url: `${assistant}/chaos` }],
      },
    },
  });
  return {
    chaos: {
      environments: {
        lab: environment(SHOP_NAMESPACES.weak, urls.assistant),
        'lab-hardened': environment(
          SHOP_NAMESPACES.hardened,
          urls.hardenedAssistant,
        ),
      },
      // The lab is idle between drills, so its traces may be a day old.
      traces: {
        lab: { type: 'jaeger', url: urls.jaeger, lookbackMinutes: 1440 },
      },
    },
  };
}
