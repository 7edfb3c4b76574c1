import { Button, Flex, Text } from '@backstage/ui';
import { Offer } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Hint, Loaded, Stack } from '../../common';
import { OfferRow } from './OfferRow';

interface Props {
  entityRef: string;
  environment?: string;
  onPreview(offer: Pick<Offer, 'title' | 'experiment'>): void;
}

function Suggestions({ onPreview, ...about }: Props): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getCombinedOffers', [about], ON_DEMAND);
  return (
    <Loaded query={query} what={t('service.combinedOffers.what')}>
      {({ offers }) => (
        <>
          {offers.map((offer, index) => (
            <OfferRow
              key={index}
              offer={offer}
              onPreview={() => onPreview(offer)}
            />
          ))}
          <Hint>
            {offers.length === 0 &&
              `${t('service.combinedOffers.neitherItsCallsNor')} `}
            {t('service.combinedOffers.toBuildYourOwn')}
          </Hint>
        </>
      )}
    </Loaded>
  );
}

/** Asked for only when wanted, since it examines the service's neighbours too. */
export function CombinedOffers(props: Props): JSX.Element {
  const t = useTranslate();
  const [isWanted, setWanted] = useState(false);
  return (
    <Stack gap="3">
      <Flex justify="between" align="center">
        <Text as="h3" weight="bold">
          {t('service.combinedOffers.severalFaultsInOneDrill')}
        </Text>
        {!isWanted && (
          <Button variant="secondary" onPress={() => setWanted(true)}>
            {t('service.combinedOffers.suggestSome')}
          </Button>
        )}
      </Flex>
      {isWanted && <Suggestions {...props} />}
    </Stack>
  );
}
