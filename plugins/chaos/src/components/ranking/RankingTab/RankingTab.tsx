import { Alert, Button } from '@backstage/ui';
import { RankingModel, RankingPage } from '@faultline/plugin-chaos-common';
import { inPlainWords } from '../../../format/inPlainWords';
import { countOf } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import {
  Empty,
  Fold,
  Hint,
  Loaded,
  Pager,
  Section,
  Segments,
  Sentences,
  TabLink,
  Timestamp,
  Wrap,
} from '../../common';
import { FacetFilters } from '../FacetFilters';
import { ServiceSearch } from '../ServiceSearch';
import { useRankingFilter } from '../useRankingFilter';
import { RankingTable } from './RankingTable';

const PAGE_SIZE = 25;

const MODELS: { id: RankingModel; label: string; about: string }[] = [
  {
    id: 'faultline',
    label: 'Faultline',
    about:
      'Risk weighs how much fails with a service, how likely it is to fail, and how little has been tested.',
  },
  {
    id: 'chaosrank',
    label: 'ChaosRank',
    about:
      'Risk by the published formulas of ChaosRank: blast radius in the graph, and fragility from incidents.',
  },
];

// Just after a first start, the catalog is still being read.
const pollInterval = (page?: RankingPage): number =>
  page?.total ? 15_000 : 2000;

function Warnings({ warnings }: { warnings: string[] }): JSX.Element | null {
  if (warnings.length > 2) {
    return (
      <Fold title={`${countOf(warnings.length, 'warning')} about this ranking`}>
        <Sentences items={warnings} />
      </Fold>
    );
  }
  return (
    <>
      {warnings.map(warning => (
        <Alert
          key={warning}
          icon
          status="warning"
          description={inPlainWords(warning)}
        />
      ))}
    </>
  );
}

export function RankingTab(): JSX.Element {
  const [url, setUrlState] = useUrlState();
  const filter = { ...useRankingFilter(), search: url.search };
  const offset = Math.max(0, parseInt(url.offset ?? '', 10) || 0);
  const query = useQuery(
    'getRanking',
    [{ ...filter, offset, limit: PAGE_SIZE }],
    { keepPreviousData: true, refreshInterval: pollInterval },
  );
  const model = MODELS.find(
    ({ id }) => id === (filter.model ?? query.data?.model),
  );

  const empty =
    filter.owner || filter.system || filter.search ? (
      <Empty
        title="No service matches"
        action={
          <Button
            variant="secondary"
            onPress={() =>
              setUrlState({
                owner: undefined,
                system: undefined,
                search: undefined,
              })
            }
          >
            Clear filters
          </Button>
        }
      >
        Try a shorter search, or another owner or system.
      </Empty>
    ) : (
      <Empty
        title="Nothing to rank yet"
        action={<TabLink to="sources">Check the sources</TabLink>}
      >
        Components and Resources appear here once the catalog has read them.
        After a first start that takes a moment.
      </Empty>
    );

  return (
    <Section
      title="What to rehearse next"
      description={model?.about}
      actions={
        <Segments
          label="Ranking model"
          options={MODELS}
          value={model?.id}
          onChange={id => setUrlState({ model: id })}
        />
      }
    >
      <Wrap>
        <ServiceSearch
          value={url.search}
          onChange={search => setUrlState({ search })}
        />
        <FacetFilters facets={query.data?.facets} />
        {query.data && (
          <div role="status" style={{ marginLeft: 'auto' }}>
            <Hint>
              {countOf(query.data.total, 'service')} · ranked{' '}
              <Timestamp at={query.data.rankedAt} />
            </Hint>
          </div>
        )}
      </Wrap>
      <Loaded query={query} what="the ranking">
        {({ items, total, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {items.length === 0 ? (
              empty
            ) : (
              <RankingTable places={items} isStale={query.isLoading} />
            )}
            <Pager
              offset={offset}
              pageSize={PAGE_SIZE}
              total={total}
              isStale={query.isLoading}
              onChange={next => setUrlState({ offset: String(next) })}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}
