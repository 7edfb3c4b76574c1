import { Flex, Text } from '@backstage/ui';
import { formatCount } from '../../../format/numbers';
import { countOf } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { Empty, Loaded, Section, Stack } from '../../common';
import { Breakdown } from '../../ranking/Breakdown';
import { RiskRing } from './RiskRing';

export function RiskCard({ entityRef }: { entityRef: string }): JSX.Element {
  const query = useQuery('getServiceRanking', [{ entityRef }]);
  return (
    <Section title="Risk">
      <Loaded query={query} what="the risk">
        {({ place, total, model }) =>
          place ? (
            <>
              <Flex align="center">
                <RiskRing risk={place.risk} />
                <Stack gap="1">
                  <Text variant="body-large" weight="bold">
                    No. {formatCount(place.rank)} of {countOf(total, 'service')}
                  </Text>
                  <Text>{place.reasoning}</Text>
                </Stack>
              </Flex>
              <Breakdown factors={place.breakdown} />
            </>
          ) : (
            <Empty title="Not ranked">
              The {model} model leaves this service out, which does not mean
              that it is safe. Add its <code>dependsOn</code> to the catalog, or
              a source of traces.
            </Empty>
          )
        }
      </Loaded>
    </Section>
  );
}
