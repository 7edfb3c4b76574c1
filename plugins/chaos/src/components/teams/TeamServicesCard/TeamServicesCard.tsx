import { Text } from '@backstage/ui';
import { TeamStanding } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { describeFailure } from '../../../api/describeFailure';
import { riskTone } from '../../../format/tones';
import { countOf } from '../../../format/words';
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

function Gate({ entityRef }: { entityRef: string }): JSX.Element {
  const { data, error } = useResilience(entityRef);
  if (!data)
    return (
      <Hint>{error ? describeFailure(error).message : 'Asking the gate…'}</Hint>
    );
  return (
    <Hint>{data.gate.passed ? 'Passes the gate' : 'Held at the gate'}</Hint>
  );
}

const COLUMNS: DataColumn<TeamStanding['services'][number]>[] = [
  {
    title: 'Service',
    isRowHeader: true,
    cell: ({ service, entityRef, cells, coveredCells }) => (
      <>
        <ServiceLink service={service} entityRef={entityRef} />
        <Hint>
          {coveredCells} of {countOf(cells, 'cell')} covered
        </Hint>
      </>
    ),
  },
  {
    title: 'Risk',
    width: 88,
    cell: ({ place }) =>
      place && <Pill tone={riskTone(place.risk)}>No. {place.rank}</Pill>,
  },
  {
    title: 'Resilience',
    width: 120,
    cell: ({ entityRef, score }) => (
      <>
        <Text weight="bold">{score} of 100</Text>
        <Gate entityRef={entityRef} />
      </>
    ),
  },
];

export function TeamServicesCard({ team }: { team: string }): JSX.Element {
  const [offset, setOffset] = useState(0);
  const query = useQuery('getStanding', [{ team }]);
  return (
    <Section
      title="Services"
      description="The riskiest first, with its place in the whole catalog."
    >
      <Loaded query={query} what="the team's services">
        {({ services }) =>
          services.length === 0 ? (
            <Empty title="This group owns no service">
              Name it as spec.owner in the catalog file of a Component or
              Resource.
            </Empty>
          ) : (
            <>
              <DataTable
                label="Services"
                columns={COLUMNS}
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
