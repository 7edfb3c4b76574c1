import { buildTopology, rankServices, seededRandom } from '@faultline/core';
import {
  Deployment,
  DrillEvidence,
  Place,
  RankingModel,
} from '@faultline/plugin-chaos-common';
import { difference, sortBy } from 'lodash';
import { nameOf, Shop, Target, trafficShareOf } from './Shop';

/** Just after the example's last incident, so that the result does not depend on the day. */
const NOW = new Date('2026-12-25T00:00:00Z');

function placesOf(
  { sources, incidents }: Shop,
  model: RankingModel,
  known: { evidence?: DrillEvidence[]; deployments?: Deployment[] } = {},
): Place[] {
  const map = buildTopology({ ...sources, ...known, now: NOW });
  return rankServices({ model, map, incidents, ...known, now: NOW }).places;
}

/** Each time, the suggestion of the highest place that suggests a target not yet drilled. */
export function faultlineOrder(
  shop: Shop,
  deployments: Deployment[],
  drill: (target: Target) => DrillEvidence | undefined,
): Target[] {
  const left = new Map(shop.targets.map(target => [nameOf(target), target]));
  const order: Target[] = [];
  const evidence: DrillEvidence[] = [];
  for (;;) {
    const next = placesOf(shop, 'faultline', { evidence, deployments })
      .map(({ service, suggestedDependency: dependency }) =>
        left.get(nameOf({ service, dependency })),
      )
      .find(Boolean);
    // A refused drill leaves no evidence, so its service suggests nothing else.
    if (!next) return [...order, ...left.values()];
    left.delete(nameOf(next));
    order.push(next);
    const learned = drill(next);
    const at = new Date(NOW.getTime() + order.length * 1000).toISOString();
    if (learned) evidence.push({ ...learned, at });
  }
}

/** ChaosRank orders services and knows no drill on an edge, so there are three ways to read it. */
export function chaosRankOrders(shop: Shop): Record<string, Target[]> {
  const services = placesOf(shop, 'chaosrank').map(place => place.service);
  const callsOn = ({ service, dependency }: Target): number =>
    shop.topology.edges.find(
      ({ from, to }) => from === service && to === dependency,
    )!.calls;
  const edges = sortBy(
    shop.targets.filter(target => target.dependency),
    edge => -callsOn(edge),
  );
  const itself = (id: string): Target[] =>
    difference(shop.targets, edges).filter(({ service }) => service === id);
  const into = (id: string): Target[] =>
    edges.filter(({ dependency }) => dependency === id);
  const outOf = (id: string): Target[] =>
    edges.filter(({ service }) => service === id);
  return {
    'each service, then the edges into it': services.flatMap(id => [
      ...itself(id),
      ...into(id),
    ]),
    'each service, then the edges out of it': services.flatMap(id => [
      ...itself(id),
      ...outOf(id),
    ]),
    'all services, then all edges': [
      ...services.flatMap(itself),
      ...services.flatMap(into),
    ],
  };
}

/** A rule of thumb that needs no model. */
export function busiestFirstOrder(shop: Shop): Target[] {
  return sortBy(shop.targets, target => -trafficShareOf(shop, target));
}

export function randomOrders({ targets }: Shop, count: number): Target[][] {
  const random = seededRandom(0, 'orders');
  return Array.from({ length: count }, () => sortBy(targets, () => random()));
}
