import { mapValues, meanBy, sum } from 'lodash';
import { GroundTruth } from './groundTruth';
import {
  busiestFirstOrder,
  chaosRankOrders,
  faultlineOrder,
  randomOrders,
} from './orders';
import { Shop, Target } from './Shop';

const HARM_SHARE = 0.8;
const SHUFFLES = 10_000;

export interface Needed {
  /** Drills up to and including the first weakness. */
  first: number;
  /** Drills until 80% of the variant's harm is found. */
  mostHarm: number;
}

export function meanNeeded(all: Needed[]): Needed {
  return { first: meanBy(all, 'first'), mostHarm: meanBy(all, 'mostHarm') };
}

/** By order. The variant must have a weakness. */
export function drillsNeeded(
  shop: Shop,
  { deployments, outcomeOf }: GroundTruth,
): Record<string, Needed> {
  const harmOf = (target: Target): number => outcomeOf(target).harm;
  const needed = (order: Target[]): Needed => {
    const harms = order.map(harmOf);
    let left = HARM_SHARE * sum(harms);
    return {
      first: 1 + harms.findIndex(harm => harm > 0),
      mostHarm: 1 + harms.findIndex(harm => (left -= harm) <= 1e-9),
    };
  };
  const drill = (target: Target) => outcomeOf(target).evidence;
  return {
    ...mapValues(
      {
        faultline: faultlineOrder(shop, deployments, drill),
        'faultline, not told the replicas': faultlineOrder(shop, [], drill),
        ...Object.fromEntries(
          Object.entries(chaosRankOrders(shop)).map(([reading, order]) => [
            `chaosrank: ${reading}`,
            order,
          ]),
        ),
        'busiest first': busiestFirstOrder(shop),
        'knowing the answer': shop.targets.toSorted(
          (a, b) => harmOf(b) - harmOf(a),
        ),
      },
      needed,
    ),
    random: meanNeeded(randomOrders(shop, SHUFFLES).map(needed)),
  };
}
