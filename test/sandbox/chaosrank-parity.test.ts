import { readIncidentCsv, readTraceFiles } from '@faultline/connectors';
import {
  buildTopology,
  chaosRankFaultName,
  rankServices,
} from '@faultline/core';
import { describeWith, sharedPath } from '@faultline/test-support';
import { readFileSync } from 'node:fs';

const read = path => readFileSync(sharedPath('data', path));

async function rank(traces, { now, minCallFrequency }, incidents = []) {
  const observed = await readTraceFiles([sharedPath('data', traces)]);
  return rankServices({
    model: 'chaosrank',
    map: buildTopology({ observed: [observed] }),
    now: new Date(now ?? 0),
    incidents,
    settings: { minCallFrequency },
  }).places;
}

describeWith(
  { shared: true },
  'the chaosrank model against ChaosRank 0.3.0',
  () => {
    it('gives its benchmark’s scores, suggestions and order', async () => {
      const folder = 'ranking/social-network';
      const reference = JSON.parse(read(`${folder}/reference-ranking.json`));
      const { incidents } = readIncidentCsv(
        read(`${folder}/social_network_incidents.csv`),
      );
      const places = await rank(
        `${folder}/social_network.json`,
        reference,
        incidents,
      );
      expect(
        places.map(place => ({
          service: place.service,
          rank: place.rank,
          risk: place.risk,
          blast_radius: place.blastRadius,
          fragility: place.fragility,
          suggested_fault: chaosRankFaultName(place.suggestedFault),
          confidence: place.confidence,
        })),
      ).toEqual(
        reference.ranking.map(row => ({
          ...row,
          risk: expect.closeTo(row.risk, 3),
          blast_radius: expect.closeTo(row.blast_radius, 3),
          fragility: expect.closeTo(row.fragility, 3),
        })),
      );
    });

    it.each(['deathstar-hotel', 'nodejs-services'])(
      'gives the blast radii of %s',
      async name => {
        const reference = JSON.parse(
          read(`traces/jaeger/${name}.reference.json`),
        );
        const places = await rank(`traces/jaeger/${name}.json.gz`, reference);
        expect(
          places.map(place => [place.service, place.blastRadius]).sort(),
        ).toEqual(
          Object.entries(reference.blastRadius)
            .sort()
            .map(([service, value]) => [service, expect.closeTo(value, 3)]),
        );
      },
    );
  },
);
