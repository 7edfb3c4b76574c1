import { Flex, Text } from '@backstage/ui';
import { formatCount } from '../../../format/numbers';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Empty, Loaded, Section, Stack } from '../../common';
import { Breakdown } from '../../ranking/Breakdown';
import { RiskRing } from './RiskRing';

export function RiskCard({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getServiceRanking', [{ entityRef }]);
  return (
    <Section title={t('service.riskCard.risk')}>
      <Loaded query={query} what={t('service.riskCard.what')}>
        {({ place, total, model }) =>
          place ? (
            <>
              <Flex align="center">
                <RiskRing risk={place.risk} />
                <Stack gap="1">
                  <Text variant="body-large" weight="bold">
                    {t('service.riskCard.rank', {
                      rank: formatCount(place.rank),
                      count: total,
                    })}
                  </Text>
                  <Text>{place.reasoning}</Text>
                </Stack>
              </Flex>
              <Breakdown factors={place.breakdown} />
            </>
          ) : (
            <Empty title={t('service.riskCard.notRanked')}>
              {t('service.riskCard.notRankedHint', {
                model,
                code: <code>dependsOn</code>,
              })}
            </Empty>
          )
        }
      </Loaded>
    </Section>
  );
}
