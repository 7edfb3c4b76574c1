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
import { Empty, Section, Segments, Wrap } from '../../common';
import { FacetFilters } from '../../ranking/FacetFilters';
import { EnvironmentSelect } from './EnvironmentSelect';
import { Axes, MatrixFields } from './MatrixFields';
import { PlannedRuns } from './PlannedRuns';
import { WholeNumberField } from './WholeNumberField';

const KINDS = [
  { id: 'plan', label: 'Generated plan' },
  { id: 'matrix', label: 'Matrix' },
];
const DESCRIPTIONS = {
  plan: 'The next experiments by risk and by what is uncovered.',
  matrix:
    'Every chosen fault on every chosen service, under every chosen workload.',
  repeat:
    'The same experiments as the earlier campaign, so that the two can be compared.',
};

export function NewCampaign(): JSX.Element {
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
      <Section title="New campaign" description={DESCRIPTIONS[source.kind]}>
        {!repeat && (
          <Wrap>
            <Segments
              label="Kind of campaign"
              options={KINDS}
              value={source.kind}
              onChange={id => setUrlState({ new: id })}
            />
            <FacetFilters facets={ranking?.facets} />
          </Wrap>
        )}
        <Wrap gap="4" align="end">
          <TextField
            label="Title"
            secondaryLabel="optional"
            maxLength={200}
            value={title}
            onChange={setTitle}
            style={{ flex: '0 1 320px' }}
          />
          {source.kind === 'plan' && (
            <WholeNumberField
              label="Runs"
              min={1}
              max={MAX_CAMPAIGN_RUNS}
              value={count}
              onChange={setCount}
            />
          )}
          {source.kind === 'matrix' && (
            <WholeNumberField
              label="Repeats"
              min={1}
              max={MAX_CAMPAIGN_REPEATS}
              value={repeats}
              onChange={setRepeats}
            />
          )}
          {!repeat && (
            <WholeNumberField
              label="Seed"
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
        <Empty title="Nothing to run yet">
          Tick at least one service, one fault and one workload.
        </Empty>
      ) : (
        <PlannedRuns title={title.trim() || undefined} source={source} />
      )}
    </>
  );
}
