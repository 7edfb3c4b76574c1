import { Button } from '@backstage/ui';
import { Graph } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { colorOf, STRENGTH_TONES } from '../../../format/tones';
import { countOf } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import {
  Empty,
  Hint,
  Legend,
  Loaded,
  Section,
  Segments,
  ServiceLink,
  TabLink,
  Wrap,
} from '../../common';
import { FacetFilters } from '../../ranking/FacetFilters';
import { useRankingFilter } from '../../ranking/useRankingFilter';
import { GraphCanvas } from '../GraphCanvas';
import { CentrePicker } from './CentrePicker';

const DEPTHS = [1, 2, 3].map(depth => ({
  id: String(depth),
  label: countOf(depth, 'step'),
}));

function Drawing({
  graph,
  onCentre,
}: {
  graph: Graph;
  onCentre(service: string): void;
}): JSX.Element {
  const [selectedId, setSelectedId] = useState<string>();
  const selected = graph.nodes.find(({ id }) => id === selectedId);
  const { nodes, edges } = graph.omitted;
  const omitted = [
    nodes > 0 && countOf(nodes, 'service'),
    edges > 0 && countOf(edges, 'edge'),
  ]
    .filter(Boolean)
    .join(' and ');
  if (graph.nodes.length === 0) {
    return (
      <Empty
        title="Nothing to draw"
        action={<TabLink to="sources">Check the sources</TabLink>}
      >
        No service matches the filters, or the catalog has not been read yet.
      </Empty>
    );
  }
  return (
    <>
      <Wrap justify="between" style={{ minHeight: 32 }}>
        <Legend
          entries={[
            {
              label: 'Hard: fails with it',
              color: colorOf(STRENGTH_TONES.hard),
            },
            { label: 'Soft: survives', color: colorOf(STRENGTH_TONES.soft) },
            { label: 'Untested', color: colorOf(STRENGTH_TONES.untested) },
            { label: 'Async', color: colorOf('neutral'), shape: 'dashed' },
          ]}
        />
        {selected ? (
          <Wrap gap="3">
            <ServiceLink service={selected.id} entityRef={selected.entityRef} />
            <Button variant="secondary" onPress={() => onCentre(selected.id)}>
              Show only its neighbours
            </Button>
          </Wrap>
        ) : (
          <Hint>Select a service to follow its edges.</Hint>
        )}
      </Wrap>
      <GraphCanvas
        graph={graph}
        selected={selected?.id}
        onSelect={setSelectedId}
      />
      {omitted && (
        <Hint>
          Left out to keep this readable: {omitted}. Filter, or draw around one
          service, to see more.
        </Hint>
      )}
    </>
  );
}

export function GraphTab(): JSX.Element {
  const [{ around, depth = '1' }, setUrlState] = useUrlState();
  const filter = useRankingFilter();
  const query = useQuery(
    'getGraph',
    [around ? { model: filter.model, around, depth: Number(depth) } : filter],
    { keepPreviousData: true },
  );
  const facets = useQuery('getRanking', [{ ...filter, limit: 1 }], {
    keepPreviousData: true,
  }).data?.facets;
  const centreOn = (service?: string): void => setUrlState({ around: service });
  return (
    <Section
      title="Dependency graph"
      description="An arrow runs from a dependent to its dependency. Drills show which edges are hard and which are soft."
    >
      <Wrap>
        <CentrePicker value={around} onChange={centreOn} />
        {around ? (
          <Segments
            label="Distance"
            options={DEPTHS}
            value={depth}
            onChange={id => setUrlState({ depth: id })}
          />
        ) : (
          <FacetFilters facets={facets} />
        )}
      </Wrap>
      <Loaded query={query} what="the graph">
        {graph => <Drawing graph={graph} onCentre={centreOn} />}
      </Loaded>
    </Section>
  );
}
