import { Text } from '@backstage/ui';
import { TeamStanding } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { describeFailure } from '../../../api/describeFailure';
import { riskTone } from '../../../format/tones';
import { useQuery } from '../../../hooks/useQuery';
import { useResilience } from '../../../hooks/useResilience';
import { Translate, useTranslate } from '../../../translations';
import {
  DataColumn,
  DataTable,
  Empty,
  Hint,
  Loaded,
  Pager,
  Pill,
  Section,
  ServiceLink,
} from '../../common';

const PAGE_SIZE = 10;

function Gate({ entityRef }: { entityRef: string }): JSX.Element {
  const t = useTranslate();
  const { data, error } = useResilience(entityRef);
  if (!data)
    return (
      <Hint>
        {error
          ? describeFailure(t, error)
          : t('teams.teamServicesCard.askingGate')}
      </Hint>
    );
  return (
    <Hint>
      {data.gate.passed
        ? t('teams.teamServicesCard.passesGate')
        : t('teams.teamServicesCard.heldAtGate')}
    </Hint>
  );
}

function getColumns(
  t: Translate,
): DataColumn<TeamStanding['services'][number]>[] {
  return [
    {
      title: t('teams.teamServicesCard.service'),
      isRowHeader: true,
      cell: ({ service, entityRef, cells, coveredCells }) => (
        <>
          <ServiceLink service={service} entityRef={entityRef} />
          <Hint>
            {t('teams.teamServicesCard.ofCellsCovered', {
              coveredCells,
              count: cells,
            })}
          </Hint>
        </>
      ),
    },
    {
      title: t('teams.teamServicesCard.risk'),
      width: 88,
      cell: ({ place }) =>
        place && (
          <Pill tone={riskTone(place.risk)}>
            {t('teams.teamServicesCard.rank', { rank: place.rank })}
          </Pill>
        ),
    },
    {
      title: t('teams.teamServicesCard.resilience'),
      width: 120,
      cell: ({ entityRef, score }) => (
        <>
          <Text weight="bold">
            {t('teams.teamServicesCard.score', { score })}
          </Text>
          <Gate entityRef={entityRef} />
        </>
      ),
    },
  ];
}

export function TeamServicesCard({ team }: { team: string }): JSX.Element {
  const t = useTranslate();
  const [offset, setOffset] = useState(0);
  const query = useQuery('getStanding', [{ team }]);
  return (
    <Section
      title={t('teams.teamServicesCard.services')}
      description={t('teams.teamServicesCard.description')}
    >
      <Loaded query={query} what={t('teams.teamServicesCard.what')}>
        {({ services }) =>
          services.length === 0 ? (
            <Empty title={t('teams.teamServicesCard.thisGroupOwnsNoService')}>
              {t('teams.teamServicesCard.thisGroupOwnsNoServiceHint')}
            </Empty>
          ) : (
            <>
              <DataTable
                label={t('teams.teamServicesCard.services')}
                columns={getColumns(t)}
                items={services.slice(offset, offset + PAGE_SIZE)}
                keyOf={place => place.service}
              />
              <Pager
                offset={offset}
                pageSize={PAGE_SIZE}
                total={services.length}
                onChange={setOffset}
              />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
