import { Button, NumberField, Text } from '@backstage/ui';
import {
  CoverageQuery,
  MAX_SEED,
  PlannedExperiment,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { formatSeconds } from '../../../format/numbers';
import { useQuery } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
import {
  DataColumn,
  DataTable,
  Empty,
  Fold,
  Hint,
  Loaded,
  Section,
  Sentences,
  ServiceLink,
  Stack,
} from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';

const COUNT = 10;

type Row = PlannedExperiment & { position: number };

function columnsOf(
  t: Translate,
  onPreview: (row: Row) => void,
): DataColumn<Row>[] {
  return [
    {
      title: t('coverage.planCard.service'),
      width: 150,
      cell: row => (
        <ServiceLink service={row.cell.service} entityRef={row.entityRef} />
      ),
    },
    {
      title: t('coverage.planCard.experiment'),
      isRowHeader: true,
      cell: row => (
        <Stack gap="0">
          <Text>{row.title}</Text>
          <Hint>{row.reason}</Hint>
        </Stack>
      ),
    },
    {
      title: t('coverage.planCard.workload'),
      width: 110,
      cell: row => t(`labels.profile.${row.experiment.workload.profile}`),
    },
    {
      title: t('coverage.planCard.duration'),
      width: 100,
      cell: row => formatSeconds(row.experiment.fault.durationSeconds),
    },
    {
      title: t('coverage.planCard.environment'),
      width: 120,
      cell: row => row.experiment.blastRadius.environment,
    },
    {
      title: t('coverage.planCard.run'),
      width: 110,
      cell: row => (
        <Button
          variant="secondary"
          aria-label={t('coverage.planCard.preview', {
            title: row.title,
            profile: t(`labels.profileInSentence.${row.cell.profile}`),
          })}
          onPress={() => onPreview(row)}
        >
          {t('coverage.planCard.previewText')}
        </Button>
      ),
    },
  ];
}

/** Asks who may start it only for the one that is opened. */
function PlannedPreview({
  planned,
  onClose,
}: {
  planned: PlannedExperiment;
  onClose(): void;
}): JSX.Element {
  const { entityRef, title, experiment } = planned;
  const offers = useQuery('getOffers', [
    { entityRef, environment: experiment.blastRadius.environment },
  ]);
  return (
    <PreviewDialog
      title={title}
      experiment={experiment}
      forbidden={offers.data?.forbidden}
      onClose={onClose}
    />
  );
}

export function PlanCard({ filter }: { filter: CoverageQuery }): JSX.Element {
  const t = useTranslate();
  const [seed, setSeed] = useState(0);
  const [chosen, setChosen] = useState<PlannedExperiment>();
  const query = useQuery('getPlan', [{ ...filter, count: COUNT, seed }], {
    keepPreviousData: true,
  });
  return (
    <Section
      title={t('coverage.planCard.nextExperiments')}
      description={t('coverage.planCard.description')}
      actions={
        <>
          <Hint>{t('coverage.planCard.seed')}</Hint>
          <NumberField
            aria-label={t('coverage.planCard.seed')}
            value={seed}
            minValue={0}
            maxValue={MAX_SEED}
            formatOptions={{ maximumFractionDigits: 0, useGrouping: false }}
            onChange={value => setSeed(value || 0)}
            style={{ width: 120 }}
          />
        </>
      }
    >
      <Loaded query={query} what={t('coverage.planCard.what')}>
        {({ items, skipped }) => (
          <>
            {items.length === 0 ? (
              <Empty title={t('coverage.planCard.nothingCanBePlanned')}>
                {t('coverage.planCard.nothingCanBePlannedHint')}
              </Empty>
            ) : (
              <DataTable
                label={t('coverage.planCard.nextExperiments')}
                columns={columnsOf(t, setChosen)}
                items={items.map((item, position) => ({ ...item, position }))}
                keyOf={row => `${row.position}`}
                isStale={query.isLoading}
                minWidth={820}
              />
            )}
            {skipped.length > 0 && (
              <Fold
                title={t('coverage.planCard.servicesSkipped', {
                  count: skipped.length,
                })}
              >
                <Sentences
                  isSmall
                  items={skipped.map(
                    ({ service, reason }) => `${service}: ${reason}`,
                  )}
                />
              </Fold>
            )}
          </>
        )}
      </Loaded>
      {chosen && (
        <PlannedPreview planned={chosen} onClose={() => setChosen(undefined)} />
      )}
    </Section>
  );
}
