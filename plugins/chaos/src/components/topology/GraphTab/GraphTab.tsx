import { Button, Text } from '@backstage/ui';
import { MAX_GRAPH_SERVICES } from '@faultline/plugin-chaos-common';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { useTranslate } from '../../../translations';
import { Empty, Loaded, Section, Segments, TabLink, Wrap } from '../../common';
import { FacetFilters } from '../../ranking/FacetFilters';
import { useRankingFilter } from '../../ranking/useRankingFilter';
import { Drawing } from './Drawing';
import { getGroupings, usualGrouping } from './groupings';
import { ServiceFinder } from './ServiceFinder';

const DEPTHS = [1, 2, 3];

export function GraphTab(): JSX.Element {
  const t = useTranslate();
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
    getGroupings(t).find(({ id }) => id === groups)?.id ??
    (query.data ? usualGrouping(query.data) : 'none');

  function find(id: string): void {
    const isDrawn = query.data?.nodes.some(node => node.id === id);
    setUrlState({ service: id, around: isDrawn ? around : id });
  }

  return (
    <Section
      title={t('topology.graphTab.dependencyGraph')}
      description={t('topology.graphTab.description')}
      actions={
        <Segments
          label={t('topology.graphTab.groups')}
          options={getGroupings(t)}
          value={by}
          onChange={id => setUrlState({ groups: id })}
        />
      }
    >
      <Wrap>
        <ServiceFinder value={service ?? around} onChange={find} />
        {around ? (
          <>
            <Text>{t('topology.graphTab.around', { around })}</Text>
            <Segments
              label={t('topology.graphTab.distance')}
              options={DEPTHS.map(steps => ({
                id: String(steps),
                label: t('common.counts.step', { count: steps }),
              }))}
              value={depth}
              onChange={id => setUrlState({ depth: id })}
            />
            <Button
              variant="secondary"
              onPress={() =>
                setUrlState({ around: undefined, service: service ?? around })
              }
            >
              {t('topology.graphTab.showAll')}
            </Button>
          </>
        ) : (
          <FacetFilters facets={facets} />
        )}
      </Wrap>
      <Loaded query={query} what={t('topology.graphTab.what')}>
        {graph =>
          graph.nodes.length > 0 ? (
            <Drawing graph={graph} by={by} />
          ) : (
            <Empty
              title={t('topology.graphTab.nothingToDraw')}
              action={
                <TabLink to="sources">
                  {t('topology.graphTab.checkSources')}
                </TabLink>
              }
            >
              {t('topology.graphTab.nothingToDrawHint')}
            </Empty>
          )
        }
      </Loaded>
    </Section>
  );
}
