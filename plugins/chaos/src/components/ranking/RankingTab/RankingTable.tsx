import { Button, DialogTrigger, Flex, Popover, Text } from '@backstage/ui';
import { Factor, Place } from '@faultline/plugin-chaos-common';
import ExpandIcon from '@material-ui/icons/ExpandMore';
import { Fragment } from 'react';
import { formatCount, formatScore } from '../../../format/numbers';
import { riskTone } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { Translate, useTranslate } from '../../../translations';
import { Bar, DataColumn, DataTable, Hint, ServiceLink } from '../../common';
import { Breakdown } from '../Breakdown';

function Risk({ place }: { place: Place }): JSX.Element {
  const t = useTranslate();
  const risk = formatScore(place.risk);
  return (
    <Flex align="center" gap="1">
      <Bar share={place.risk} tone={riskTone(place.risk)} />
      <DialogTrigger>
        <Button
          variant="tertiary"
          iconEnd={<ExpandIcon fontSize="small" />}
          aria-label={t('ranking.rankingTable.openBreakdown', {
            risk,
            service: place.service,
          })}
        >
          {risk}
        </Button>
        <Popover
          placement="bottom start"
          aria-label={t('ranking.rankingTable.breakdown', {
            service: place.service,
          })}
          style={{ width: 420 }}
        >
          <Breakdown factors={place.breakdown} />
        </Popover>
      </DialogTrigger>
    </Flex>
  );
}

function Factors({ factors }: { factors: Factor[] }): JSX.Element {
  return (
    <div
      style={{
        display: 'grid',
        gridTemplateColumns: 'max-content 1fr',
        alignItems: 'center',
        columnGap: 8,
      }}
    >
      {factors.map(({ id, label, value }) => (
        <Fragment key={id}>
          <Hint>{label}</Hint>
          <div role="img" aria-label={formatScore(value)}>
            <Bar share={value} tone="info" />
          </div>
        </Fragment>
      ))}
    </div>
  );
}

function belonging(t: Translate, { entityRef, owner, system }: Place): string {
  if (!entityRef) return t('ranking.rankingTable.notInCatalog');
  return [
    owner ? shortName(owner) : t('ranking.rankingTable.noOwner'),
    system && shortName(system),
  ]
    .filter(Boolean)
    .join(' · ');
}

function getColumns(t: Translate): DataColumn<Place>[] {
  return [
    {
      title: t('ranking.rankingTable.rank'),
      width: 50,
      cell: ({ rank }) => <Text color="secondary">{formatCount(rank)}</Text>,
    },
    {
      title: t('ranking.rankingTable.service'),
      width: '16%',
      isRowHeader: true,
      cell: place => (
        <>
          <ServiceLink service={place.service} entityRef={place.entityRef} />
          <Hint>{belonging(t, place)}</Hint>
        </>
      ),
    },
    {
      title: t('ranking.rankingTable.risk'),
      width: 150,
      cell: place => <Risk place={place} />,
    },
    {
      title: t('ranking.rankingTable.factors'),
      width: 170,
      cell: ({ breakdown }) => <Factors factors={breakdown} />,
    },
    {
      title: t('ranking.rankingTable.why'),
      cell: ({ reasoning }) => (
        <Text as="div" variant="body-small">
          {reasoning}
        </Text>
      ),
    },
    {
      title: t('ranking.rankingTable.tryNext'),
      width: '15%',
      cell: place =>
        !place.suggestedFault ? (
          <Hint>{t('ranking.rankingTable.noFaultCanBe')}</Hint>
        ) : (
          <>
            {t(`labels.fault.${place.suggestedFault}`)}
            <Hint>
              {place.suggestedDependency
                ? t('ranking.rankingTable.edgeTo', {
                    suggestedDependency: place.suggestedDependency,
                  })
                : t('ranking.rankingTable.onService')}
            </Hint>
            <Hint>
              {t(`ranking.rankingTable.confidence.${place.confidence}`)}
            </Hint>
          </>
        ),
    },
  ];
}

export function RankingTable({
  places,
  isStale,
}: {
  places: Place[];
  isStale: boolean;
}): JSX.Element {
  const t = useTranslate();
  return (
    <DataTable
      label={t('ranking.rankingTable.ranking')}
      columns={getColumns(t)}
      items={places}
      keyOf={({ service }) => service}
      isStale={isStale}
      minWidth={900}
    />
  );
}
