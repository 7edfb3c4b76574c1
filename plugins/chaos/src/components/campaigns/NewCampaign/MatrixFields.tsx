import {
  CampaignSource,
  FAULT_TYPES,
  MAX_CAMPAIGN_SERVICES,
  RATE_PROFILES,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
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
  const t = useTranslate();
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
      <Topic title={t('campaigns.matrixFields.services')}>
        <Wrap>
          <ServiceSearch value={search} onChange={setSearch} />
        </Wrap>
        <Loaded query={ranking} what={t('campaigns.matrixFields.what')}>
          {({ items, total }) => (
            <>
              <Ticks
                label={t('campaigns.matrixFields.services')}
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
                <Hint>{t('campaigns.matrixFields.noServiceMatches')}</Hint>
              )}
              {total > items.length && (
                <Hint>{t('campaigns.matrixFields.theseAreRiskiest')}</Hint>
              )}
            </>
          )}
        </Loaded>
      </Topic>
      <Topic title={t('campaigns.matrixFields.faults')}>
        <Ticks
          label={t('campaigns.matrixFields.faults')}
          options={FAULT_TYPES}
          value={value.faults}
          labelOf={type => t(`labels.fault.${type}`)}
          onChange={faults => onChange({ ...value, faults })}
        />
      </Topic>
      <Topic title={t('campaigns.matrixFields.workloads')}>
        <Ticks
          label={t('campaigns.matrixFields.workloads')}
          options={RATE_PROFILES}
          value={value.workloads}
          labelOf={id => t(`labels.profile.${id}`)}
          onChange={workloads => onChange({ ...value, workloads })}
        />
      </Topic>
    </>
  );
}
