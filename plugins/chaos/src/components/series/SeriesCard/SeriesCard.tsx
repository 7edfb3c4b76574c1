import { Button } from '@backstage/ui';
import { StartSeriesRequest } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useResilience } from '../../../hooks/useResilience';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { Fold, Loaded, Section, Stack, Wrap } from '../../common';
import { BreakingPointDialog } from './BreakingPointDialog';
import { DependenciesDialog } from './DependenciesDialog';
import { SeriesItem } from './SeriesItem';

export function SeriesCard({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const [{ environment }] = useUrlState();
  const [dialog, setDialog] = useState<StartSeriesRequest['kind']>();
  const query = useQuery('getSeries', [{ entityRef }], WATCH);
  const isDisabled = Boolean(useResilience(entityRef).data?.forbidden);
  const props = {
    subject: { entityRef, environment },
    onClose: () => setDialog(undefined),
  };
  return (
    <Section
      title={t('series.seriesCard.series')}
      description={t('series.seriesCard.description')}
    >
      <Wrap>
        <Button
          variant="secondary"
          isDisabled={isDisabled}
          onPress={() => setDialog('dependencies')}
        >
          {t('series.seriesCard.testAllDependencies')}
        </Button>
        <Button
          variant="secondary"
          isDisabled={isDisabled}
          onPress={() => setDialog('breaking-point')}
        >
          {t('series.seriesCard.findBreakingPoint')}
        </Button>
      </Wrap>
      <Loaded query={query} what={t('series.seriesCard.what')}>
        {({ items }) => {
          const earlier = items
            .slice(1)
            .filter(series => series.state !== 'running');
          return (
            <>
              {items
                .filter(series => !earlier.includes(series))
                .map(series => (
                  <SeriesItem key={series.id} series={series} />
                ))}
              {earlier.length > 0 && (
                <Fold
                  title={t('series.seriesCard.earlierSeries', {
                    earlier: earlier.length,
                  })}
                >
                  <Stack>
                    {earlier.map(series => (
                      <SeriesItem key={series.id} series={series} />
                    ))}
                  </Stack>
                </Fold>
              )}
            </>
          );
        }}
      </Loaded>
      {dialog === 'dependencies' && <DependenciesDialog {...props} />}
      {dialog === 'breaking-point' && <BreakingPointDialog {...props} />}
    </Section>
  );
}
