import { Alert, Button, Select, Text } from '@backstage/ui';
import { Offers, UnavailableFault } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { Empty, Fold, Hint, Loaded, Prose, Section, Stack } from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';
import { CombinedOffers } from './CombinedOffers';
import { ChosenOffer, FileOffers } from './FileOffers';
import { FurtherOffers } from './FurtherOffers';
import { RecommendedOffer } from './RecommendedOffer';

function NotOffered({
  faults,
}: {
  faults: UnavailableFault[];
}): JSX.Element | null {
  const t = useTranslate();
  if (faults.length === 0) return null;
  return (
    <Fold
      title={t('service.offersCard.drillsNotOffered', { count: faults.length })}
    >
      <Stack gap="2">
        {faults.map((fault, index) => (
          <Stack key={index} gap="0">
            <Text>{fault.title}</Text>
            <Hint>{fault.reason}</Hint>
          </Stack>
        ))}
      </Stack>
    </Fold>
  );
}

function EnvironmentPicker({
  offers,
  onChange,
}: {
  offers: Offers;
  onChange(name: string): void;
}): JSX.Element | null {
  const t = useTranslate();
  if (offers.environments.length === 0) return null;
  return (
    <>
      <Hint>{t('service.offersCard.environment')}</Hint>
      <Select
        aria-label={t('service.offersCard.environment')}
        options={offers.environments.map(({ name, problem }) => ({
          id: name,
          label: problem ? t('service.offersCard.unavailable', { name }) : name,
        }))}
        value={offers.environment ?? null}
        onChange={name => onChange(String(name))}
        style={{ width: 170 }}
      />
    </>
  );
}

export function OffersCard({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const [{ environment }, setUrlState] = useUrlState();
  const query = useQuery('getOffers', [{ entityRef, environment }], {
    keepPreviousData: true,
  });
  const [chosen, setChosen] = useState<ChosenOffer>();
  return (
    <Section
      title={t('service.offersCard.nextDrill')}
      actions={
        query.data && (
          <EnvironmentPicker
            offers={query.data}
            onChange={name => setUrlState({ environment: name })}
          />
        )
      }
    >
      <Loaded query={query} what={t('service.offersCard.what')}>
        {({ offers, unavailable, problem, forbidden }) => (
          <>
            {offers.length === 0 && (
              <Empty
                title={t('service.offersCard.noDrillCanRun')}
                action={
                  <Button
                    variant="secondary"
                    isPending={query.isValidating}
                    onPress={() => query.mutate()}
                  >
                    {t('service.offersCard.checkAgain')}
                  </Button>
                }
              >
                {problem ?? t('service.offersCard.reasonForEachFault')}
              </Empty>
            )}
            {forbidden && offers.length > 0 && (
              <Alert
                icon
                status="info"
                title={t('service.offersCard.youCanPreviewTheseDrills')}
                description={<Prose>{forbidden}</Prose>}
              />
            )}
            {offers[0] && (
              <RecommendedOffer
                offer={offers[0]}
                onPreview={() => setChosen(offers[0])}
              />
            )}
            <FileOffers
              entityRef={entityRef}
              environment={query.data?.environment}
              onPreview={setChosen}
            />
            {offers.length > 1 && (
              <FurtherOffers
                key={query.data?.environment}
                offers={offers.slice(1)}
                onPreview={setChosen}
              />
            )}
            {offers.length > 0 && (
              <CombinedOffers
                entityRef={entityRef}
                environment={query.data?.environment}
                onPreview={setChosen}
              />
            )}
            <NotOffered faults={unavailable} />
            {chosen && (
              <PreviewDialog
                title={chosen.title}
                experiment={chosen.experiment}
                forbidden={chosen.forbidden ?? forbidden}
                onClose={() => setChosen(undefined)}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
