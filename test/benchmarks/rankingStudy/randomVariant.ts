import { seededRandom } from '@faultline/core';
import { loadVariant, speaksGrpc, Variant } from '@faultline/example-shop';
import { mapValues, sortBy } from 'lodash';

/** Of the calls, this share has no fallback. Of the services, it has one replica. */
const WEAK_SHARE = 1 / 3;
/** So long that a busy machine fails no request. The study's faults fail HTTP calls at once. */
const TIMEOUT_MS = 4000;
/** A gRPC call waits out its timeout, and must still answer within the hypothesis. */
const GRPC_TIMEOUT_MS = 800;

function drawWeak(names: string[], seed: number, key: string): Set<string> {
  const random = seededRandom(seed, key);
  const shuffled = sortBy(names, () => random());
  return new Set(shuffled.slice(0, Math.round(names.length * WEAK_SHARE)));
}

/** The hardened shop, with weaknesses wherever the seed puts them. */
export function randomVariant(seed: number): Variant {
  const shop = loadVariant('hardened');
  const calls = Object.entries(shop).flatMap(([service, settings]) =>
    Object.keys(settings.calls).map(dependency => `${service} ${dependency}`),
  );
  const withoutFallback = drawWeak(calls, seed, 'fallbacks');
  const withOneReplica = drawWeak(Object.keys(shop), seed, 'replicas');
  return mapValues(shop, (settings, service) => ({
    replicas: withOneReplica.has(service) ? 1 : 2,
    probes: true,
    limits: true,
    disruptionBudget: false,
    calls: mapValues(settings.calls, (_, dependency) => ({
      timeoutMs: speaksGrpc(dependency) ? GRPC_TIMEOUT_MS : TIMEOUT_MS,
      retries: 1,
      fallback: !withoutFallback.has(`${service} ${dependency}`),
    })),
  }));
}
