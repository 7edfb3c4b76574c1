import {
  CampaignSource,
  FAULT_TYPES,
  MAX_CAMPAIGN_SERVICES,
  RATE_PROFILES,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { shortName, toLabel } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { Hint, Loaded, Ticks, Topic, Wrap } from '../../common';
import { ServiceSearch } from '../../ranking/ServiceSearch';
import { useRankingFilter } from '../../ranking/useRankingFilter';

export type Axes = Pick<
  Extract<CampaignSource, { kind: 'matrix' }>,
  'faults' | 'services' | 'workloads'
>;

export function MatrixFields({
  value,
  onChange,
}: {
  value: Axes;
  onChange(value: Axes): void;
}): JSX.Element {
  const { owner, system } = useRankingFilter();
  const [search, setSearch] = useState('');
  const ranking = useQuery(
    'getRanking',
    [
      {
        owner,
        system,
        search: search || undefined,
        limit: MAX_CAMPAIGN_SERVICES,
      },
    ],
    { keepPreviousData: true },
  );
  return (
    <>
      <Topic title="Services">
        <Wrap>
          <ServiceSearch value={search} onChange={setSearch} />
        </Wrap>
        <Loaded query={ranking} what="the services">
          {({ items, total }) => (
            <>
              <Ticks
                label="Services"
                options={[
                  ...new Set([
                    ...items.flatMap(place => place.entityRef ?? []),
                    ...value.services,
                  ]),
                ]}
                value={value.services}
                labelOf={shortName}
                onChange={services => onChange({ ...value, services })}
              />
              {total === 0 && (
                <Hint>
                  No service matches. Change the search or the filters.
                </Hint>
              )}
              {total > items.length && (
                <Hint>These are the riskiest. Search for others.</Hint>
              )}
            </>
          )}
        </Loaded>
      </Topic>
      <Topic title="Faults">
        <Ticks
          label="Faults"
          options={FAULT_TYPES}
          value={value.faults}
          labelOf={toLabel}
          onChange={faults => onChange({ ...value, faults })}
        />
      </Topic>
      <Topic title="Workloads">
        <Ticks
          label="Workloads"
          options={RATE_PROFILES}
          value={value.workloads}
          labelOf={toLabel}
          onChange={workloads => onChange({ ...value, workloads })}
        />
      </Topic>
    </>
  );
}
