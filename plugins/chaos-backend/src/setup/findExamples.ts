import { listed } from '@faultline/core';
import { Service, SetupCheck } from '@faultline/plugin-chaos-common';
import { Environment, Peer } from '@faultline/plugin-chaos-node';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../platform/messageOf';
import { Ask } from './ask';

/** Enough to tell a wrong setting from one odd service, and few enough for a page to wait. */
const MAX_EXAMPLES = 16;
const CONCURRENT_LOOKUPS = 8;

/** The first of these services that run in the environment, on which its other checks are tried. */
export async function findExamples(
  environment: Environment,
  services: Service[],
  ask: Ask,
): Promise<{ examples: Required<Peer>[]; checks: SetupCheck[] }> {
  const found: Required<Peer>[] = [];
  const failures: string[] = [];
  const lookUp = async (service: Service, signal: AbortSignal) => {
    try {
      const deployment = await environment.find(service, signal);
      return deployment ? [{ service, deployment }] : [];
    } catch (error) {
      failures.push(`For ${service.id}: ${messageOf(error)}`);
      return [];
    }
  };
  const failure = {
    id: 'services-found',
    message: 'Could not look for the services.',
    remedy: `Remove that cause, or correct chaos.environments.${environment.name}.`,
  };
  const checks = await ask(failure, async signal => {
    for (
      let at = 0;
      at < services.length &&
      Math.max(found.length, failures.length) < MAX_EXAMPLES;
      at += CONCURRENT_LOOKUPS
    ) {
      const batch = services.slice(at, at + CONCURRENT_LOOKUPS);
      const peers = await Promise.all(batch.map(each => lookUp(each, signal)));
      await nextTurn(undefined, { signal });
      found.push(...peers.flat());
    }
    const failed = failures.slice(0, 1).map(first => ({
      ...failure,
      passed: false,
      optional: found.length > 0,
      message: `Could not look for every service. ${first}`,
    }));
    if (found.length > 0) {
      const ids = listed(found.map(({ service }) => service.id));
      const message = `Among the catalog's services, it runs ${ids}.`;
      return [{ id: failure.id, passed: true, message }, ...failed];
    }
    if (failed.length > 0) return failed;
    return [
      {
        id: failure.id,
        passed: false,
        message: "None of the catalog's services runs here.",
        remedy:
          "Deploy one under its entity's name. In Kubernetes, the annotation backstage.io/kubernetes-id or backstage.io/kubernetes-label-selector can name its workload instead.",
      },
    ];
  });
  return { examples: [...found], checks };
}
