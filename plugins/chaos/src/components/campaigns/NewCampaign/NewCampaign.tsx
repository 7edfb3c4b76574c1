import { TextField } from '@backstage/ui';
import {
  CampaignSource,
  MAX_CAMPAIGN_REPEATS,
  MAX_CAMPAIGN_RUNS,
  MAX_CAMPAIGN_SERVICES,
  MAX_SEED,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { Translate, useTranslate } from '../../../translations';
import { Empty, Section, Segments, Wrap } from '../../common';
import { FacetFilters } from '../../ranking/FacetFilters';
import { EnvironmentSelect } from './EnvironmentSelect';
import { Axes, MatrixFields } from './MatrixFields';
import { PlannedRuns } from './PlannedRuns';
import { WholeNumberField } from './WholeNumberField';

function getKinds(t: Translate): { id: string; label: string }[] {
  return [
    { id: 'plan', label: t('campaigns.newCampaign.generatedPlan') },
    { id: 'matrix', label: t('campaigns.newCampaign.matrix') },
  ];
}

export function NewCampaign(): JSX.Element {
  const t = useTranslate();
  const [{ new: kind, repeat, owner, system }, setUrlState] = useUrlState();
  const [title, setTitle] = useState('');
  const [environment, setEnvironment] = useState<string>();
  const [count, setCount] = useState(10);
  const [repeats, setRepeats] = useState(1);
  const [seed, setSeed] = useState(0);
  const [axes, setAxes] = useState<Axes>({
    faults: [],
    services: [],
    workloads: ['steady'],
  });
  const ranking = useQuery('getRanking', [
    { limit: MAX_CAMPAIGN_SERVICES },
  ]).data;
  const anyEntity = ranking?.items.find(place => place.entityRef)?.entityRef;

  let source: CampaignSource = {
    kind: 'plan',
    count,
    owner,
    system,
    environment,
    seed,
  };
  if (kind === 'matrix') source = { kind, ...axes, repeats, environment, seed };
  if (repeat) source = { kind: 'repeat', campaignId: repeat };
  const isIncomplete =
    source.kind === 'matrix' &&
    Object.values(axes).some(axis => axis.length === 0);

  return (
    <>
      <Section
        title={t('campaigns.newCampaign.newCampaign')}
        description={t(`campaigns.newCampaign.descriptions.${source.kind}`)}
      >
        {!repeat && (
          <Wrap>
            <Segments
              label={t('campaigns.newCampaign.kindOfCampaign')}
              options={getKinds(t)}
              value={source.kind}
              onChange={id => setUrlState({ new: id })}
            />
            <FacetFilters facets={ranking?.facets} />
          </Wrap>
        )}
        <Wrap gap="4" align="end">
          <TextField
            label={t('campaigns.newCampaign.title')}
            secondaryLabel={t('campaigns.newCampaign.optional')}
            maxLength={200}
            value={title}
            onChange={setTitle}
            style={{ flex: '0 1 320px' }}
          />
          {source.kind === 'plan' && (
            <WholeNumberField
              label={t('campaigns.newCampaign.runs')}
              min={1}
              max={MAX_CAMPAIGN_RUNS}
              value={count}
              onChange={setCount}
            />
          )}
          {source.kind === 'matrix' && (
            <WholeNumberField
              label={t('campaigns.newCampaign.repeats')}
              min={1}
              max={MAX_CAMPAIGN_REPEATS}
              value={repeats}
              onChange={setRepeats}
            />
          )}
          {!repeat && (
            <WholeNumberField
              label={t('campaigns.newCampaign.seed')}
              min={0}
              max={MAX_SEED}
              value={seed}
              onChange={setSeed}
            />
          )}
          {!repeat && anyEntity && (
            <EnvironmentSelect
              entityRef={anyEntity}
              value={environment}
              onChange={setEnvironment}
            />
          )}
        </Wrap>
        {source.kind === 'matrix' && (
          <MatrixFields value={axes} onChange={setAxes} />
        )}
      </Section>
      {isIncomplete ? (
        <Empty title={t('campaigns.newCampaign.nothingToRunYet')}>
          {t('campaigns.newCampaign.nothingToRunYetHint')}
        </Empty>
      ) : (
        <PlannedRuns title={title.trim() || undefined} source={source} />
      )}
    </>
  );
}
