import { Alert, Button } from '@backstage/ui';
import { RankingModel, RankingPage } from '@faultline/plugin-chaos-common';
import { inPlainWords } from '../../../format/inPlainWords';
import { useQuery } from '../../../hooks/useQuery';
import { useUrlState } from '../../../hooks/useUrlState';
import { Translate, useTranslate } from '../../../translations';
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

function getModels(
  t: Translate,
): { id: RankingModel; label: string; about: string }[] {
  return [
    {
      id: 'faultline',
      label: t('ranking.rankingTab.faultline'),
      about: t('ranking.rankingTab.riskWeighsHowMuch'),
    },
    {
      id: 'chaosrank',
      label: t('ranking.rankingTab.chaosrank'),
      about: t('ranking.rankingTab.riskByPublishedFormulas'),
    },
  ];
}

// Just after a first start, the catalog is still being read.
const pollInterval = (page?: RankingPage): number =>
  page?.total ? 15_000 : 2000;

function Warnings({ warnings }: { warnings: string[] }): JSX.Element | null {
  const t = useTranslate();
  if (warnings.length > 2) {
    return (
      <Fold
        title={t('ranking.rankingTab.warningsAboutThisRanking', {
          count: warnings.length,
        })}
      >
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
  const t = useTranslate();
  const [url, setUrlState] = useUrlState();
  const filter = { ...useRankingFilter(), search: url.search };
  const offset = Math.max(0, parseInt(url.offset ?? '', 10) || 0);
  const query = useQuery(
    'getRanking',
    [{ ...filter, offset, limit: PAGE_SIZE }],
    { keepPreviousData: true, refreshInterval: pollInterval },
  );
  const model = getModels(t).find(
    ({ id }) => id === (filter.model ?? query.data?.model),
  );

  const empty =
    filter.owner || filter.system || filter.search ? (
      <Empty
        title={t('ranking.rankingTab.noServiceMatches')}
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
            {t('ranking.rankingTab.clearFilters')}
          </Button>
        }
      >
        {t('ranking.rankingTab.noServiceMatchesHint')}
      </Empty>
    ) : (
      <Empty
        title={t('ranking.rankingTab.nothingToRankYet')}
        action={
          <TabLink to="sources">{t('ranking.rankingTab.checkSources')}</TabLink>
        }
      >
        {t('ranking.rankingTab.nothingToRankYetHint')}
      </Empty>
    );

  return (
    <Section
      title={t('ranking.rankingTab.whatToRehearseNext')}
      description={model?.about}
      actions={
        <Segments
          label={t('ranking.rankingTab.rankingModel')}
          options={getModels(t)}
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
              {t('common.counts.service', { count: query.data.total })} ·{' '}
              {t('ranking.rankingTab.ranked', {
                when: <Timestamp at={query.data.rankedAt} />,
              })}
            </Hint>
          </div>
        )}
      </Wrap>
      <Loaded query={query} what={t('ranking.rankingTab.what')}>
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
