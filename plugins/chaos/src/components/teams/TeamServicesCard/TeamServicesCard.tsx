import { Text } from '@backstage/ui';
import { Place } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { describeFailure } from '../../../api/describeFailure';
import { riskTone } from '../../../format/tones';
import { useQuery } from '../../../hooks/useQuery';
import { useResilience } from '../../../hooks/useResilience';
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

function Score({ entityRef }: { entityRef: string }): JSX.Element {
  const { data, error } = useResilience(entityRef);
  if (!data)
    return <Hint>{error ? describeFailure(error).message : 'Loading…'}</Hint>;
  return (
    <>
      <Text weight="bold">{data.score.value} of 100</Text>
      <Hint>
        {data.gate.passed ? 'Passes the gate' : 'Does not pass the gate'}
      </Hint>
    </>
  );
}

const COLUMNS: DataColumn<Place>[] = [
  {
    title: 'Service',
    isRowHeader: true,
    cell: ({ service, entityRef }) => (
      <ServiceLink service={service} entityRef={entityRef} />
    ),
  },
  {
    title: 'Risk',
    width: 100,
    cell: ({ rank, risk }) => <Pill tone={riskTone(risk)}>No. {rank}</Pill>,
  },
  {
    title: 'Resilience',
    width: 160,
    cell: ({ entityRef }) => entityRef && <Score entityRef={entityRef} />,
  },
];

export function TeamServicesCard({ owner }: { owner: string }): JSX.Element {
  const [offset, setOffset] = useState(0);
  const query = useQuery('getRanking', [{ owner, offset, limit: PAGE_SIZE }], {
    keepPreviousData: true,
  });
  return (
    <Section
      title="Services"
      description="The riskiest first, with its place in the whole catalog."
    >
      <Loaded query={query} what="the team's services">
        {({ items, total }) =>
          total === 0 ? (
            <Empty title="This group owns no service">
              Name it as spec.owner in the catalog file of a Component or
              Resource.
            </Empty>
          ) : (
            <>
              <DataTable
                label="Services"
                columns={COLUMNS}
                items={items}
                keyOf={place => place.service}
              />
              <Pager
                offset={offset}
                pageSize={PAGE_SIZE}
                total={total}
                onChange={setOffset}
              />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
