import { ConfigReader } from '@backstage/config';
import fc from 'fast-check';
import { peerOf } from '../../../__testUtils__/peerOf';
import { ServiceLabels } from '../../../promql/ServiceLabels';
import { Labels, matches, only } from '../Matcher';
import { outlineQuery } from './outlineQuery';
import { planSilences } from './planSilences';
import { ReachNames } from './ReachNames';

const POD = 'cart-7d9f8b6c5-bcd00';
const names = new ReachNames(
  [peerOf('cart', { replicas: [POD] }).deployment],
  ServiceLabels.fromConfig(new ConfigReader({})),
);

const workload = fc.record({
  name: fc.constantFrom('cart', 'cart-store', 'billing'),
  namespace: fc.constantFrom('shop', 'prod'),
  cluster: fc.constantFrom('test', 'live'),
  /** A Helm release gives all its workloads one `app`. */
  sharesApp: fc.boolean(),
});
const rule = fc.record({
  name: fc.constantFrom('Errors', 'Slow'),
  by: fc.subarray([
    'cluster',
    'namespace',
    'service',
    'app',
    'job',
    'pod',
    'svc',
    'team',
  ]),
});

it("silences the reach's own alerts and never one that another workload can raise", () => {
  fc.assert(
    fc.property(
      fc.array(workload, { maxLength: 4 }),
      fc.array(rule, { minLength: 1, maxLength: 3 }),
      (workloads, rules) => {
        const own = {
          name: 'cart',
          namespace: 'shop',
          cluster: 'test',
          sharesApp: true,
        };
        const others = workloads.filter(
          each =>
            each.name !== 'cart' ||
            each.namespace !== 'shop' ||
            each.cluster !== 'test',
        );
        const series = [own, ...others].map(
          ({ name, namespace, cluster, sharesApp }, index): Labels => ({
            ...{
              namespace,
              cluster,
              service: name,
              svc: name,
              job: 'pods',
              team: 'cart',
            },
            app: sharesApp ? 'cart' : name,
            pod: `${name}-7d9f8b6c5-bcd0${index}`,
          }),
        );
        const { silences } = planSilences({
          names,
          required: {},
          seriesMatchers: {},
          held: [],
          survey: {
            external: {},
            census: series.map(labels => only(labels, names.identifying)),
            inputs: rules.map(({ name, by }) => {
              const query = `sum by (${by}) (requests) > 1`;
              return {
                rule: { name, query, labels: {}, neededSeconds: 0 },
                outline: outlineQuery(query)[0],
                series,
              };
            }),
          },
        });
        const isSilenced = (
          labels: Labels,
          { name, by }: (typeof rules)[number],
        ): boolean =>
          silences.some(matchers =>
            matchers.every(each =>
              matches(each, { ...only(labels, by), alertname: name }),
            ),
          );
        for (const each of rules) {
          expect(
            series.slice(1).filter(labels => isSilenced(labels, each)),
          ).toEqual([]);
        }
        const exact = rules.filter(({ by }) =>
          ['cluster', 'namespace', 'pod'].every(label => by.includes(label)),
        );
        expect(exact.filter(each => !isSilenced(series[0], each))).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
