import { Button, Text } from '@backstage/ui';
import { MAX_GRAPH_SERVICES } from '@faultline/plugin-chaos-common';
import { countOf } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { Empty, Loaded, Section, Segments, TabLink, Wrap } from '../../common';
import { FacetFilters } from '../../ranking/FacetFilters';
import { useRankingFilter } from '../../ranking/useRankingFilter';
import { Drawing } from './Drawing';
import { GROUPINGS, usualGrouping } from './groupings';
import { ServiceFinder } from './ServiceFinder';

const DEPTHS = [1, 2, 3].map(depth => ({
  id: String(depth),
  label: countOf(depth, 'step'),
}));

export function GraphTab(): JSX.Element {
  const [{ service, around, depth = '1', groups }, setUrlState] = useUrlState();
  const filter = useRankingFilter();
  const extent = around
    ? { model: filter.model, around, depth: Number(depth) }
    : { ...filter, neighbours: true };
  const query = useQuery(
    'getGraph',
    [{ ...extent, limit: MAX_GRAPH_SERVICES }],
    { keepPreviousData: true },
  );
  const facets = useQuery('getRanking', [{ ...filter, limit: 1 }], {
    keepPreviousData: true,
  }).data?.facets;

  const by =
    GROUPINGS.find(({ id }) => id === groups)?.id ??
    (query.data ? usualGrouping(query.data) : 'none');

  function find(id: string): void {
    const isDrawn = query.data?.nodes.some(node => node.id === id);
    setUrlState({ service: id, around: isDrawn ? around : id });
  }

  return (
    <Section
      title="Dependency graph"
      description="An arrow runs from a dependent to its dependency. Drills show which edges are hard and which are soft."
      actions={
        <Segments
          label="Groups"
          options={GROUPINGS}
          value={by}
          onChange={id => setUrlState({ groups: id })}
        />
      }
    >
      <Wrap>
        <ServiceFinder value={service ?? around} onChange={find} />
        {around ? (
          <>
            <Text>Around {around}:</Text>
            <Segments
              label="Distance"
              options={DEPTHS}
              value={depth}
              onChange={id => setUrlState({ depth: id })}
            />
            <Button
              variant="secondary"
              onPress={() =>
                setUrlState({ around: undefined, service: service ?? around })
              }
            >
              Show all
            </Button>
          </>
        ) : (
          <FacetFilters facets={facets} />
        )}
      </Wrap>
      <Loaded query={query} what="the graph">
        {graph =>
          graph.nodes.length > 0 ? (
            <Drawing graph={graph} by={by} />
          ) : (
            <Empty
              title="Nothing to draw"
              action={<TabLink to="sources">Check the sources</TabLink>}
            >
              No service matches the filters, or the catalog has not been read
              yet.
            </Empty>
          )
        }
      </Loaded>
    </Section>
  );
}
