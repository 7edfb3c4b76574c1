import { Flex, SearchField, Text } from '@backstage/ui';
import { Offer } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useTranslate } from '../../../translations';
import { Hint, Pager, Stack } from '../../common';
import { OfferRow } from './OfferRow';

const PAGE_SIZE = 4;

function matches({ title, experiment }: Offer, search: string): boolean {
  const text = `${title} ${experiment.fault.type}`.toLocaleLowerCase('en-US');
  return search
    .toLocaleLowerCase('en-US')
    .split(' ')
    .every(word => text.includes(word));
}

/** Every fault on every edge makes dozens, so they come a few at a time. */
export function FurtherOffers({
  offers,
  onPreview,
}: {
  offers: Offer[];
  onPreview(offer: Offer): void;
}): JSX.Element {
  const t = useTranslate();
  const [{ search, offset }, setView] = useState({ search: '', offset: 0 });
  const found = offers.filter(offer => matches(offer, search));
  return (
    <Stack gap="3">
      <Flex justify="between" align="center">
        <Text as="h3" weight="bold">
          {t('service.furtherOffers.furtherDrills')}
        </Text>
        {offers.length > PAGE_SIZE && (
          <SearchField
            aria-label={t('service.furtherOffers.filterDrills')}
            placeholder={t('service.furtherOffers.faultOrDependency')}
            value={search}
            onChange={text => setView({ search: text, offset: 0 })}
            style={{ flex: '0 1 230px' }}
          />
        )}
      </Flex>
      {found.length === 0 && (
        <Hint>{t('service.furtherOffers.noneMatches')}</Hint>
      )}
      {found.slice(offset, offset + PAGE_SIZE).map(offer => (
        <OfferRow
          key={offers.indexOf(offer)}
          offer={offer}
          onPreview={() => onPreview(offer)}
        />
      ))}
      <Pager
        offset={offset}
        pageSize={PAGE_SIZE}
        total={found.length}
        onChange={next => setView({ search, offset: next })}
      />
    </Stack>
  );
}
