import { Coverage } from '@faultline/plugin-chaos-common';
import { formatCount } from '../../../format/numbers';
import { useQuery } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
import {
  Empty,
  Figure,
  Figures,
  Hint,
  Loaded,
  Section,
  Stack,
} from '../../common';
import { FacetFilters } from '../../ranking/FacetFilters';
import { useRankingFilter } from '../../ranking/useRankingFilter';
import { FunnelCard } from '../../proposals/FunnelCard';
import { HeatMap } from './HeatMap';
import { PlanCard } from './PlanCard';

function figuresOf(t: Translate, { entropy }: Coverage): Figure[] {
  return [
    {
      label: t('coverage.coverageTab.cellsCovered'),
      value: t('coverage.coverageTab.coveredCellsOfCells', {
        coveredCells: formatCount(entropy.coveredCells),
        cells: formatCount(entropy.cells),
      }),
      note: t('coverage.coverageTab.cellsCoveredNote'),
    },
    {
      label: t('coverage.coverageTab.entropy'),
      value: t('coverage.coverageTab.ofBits', {
        bits: entropy.bits.toFixed(2),
        maxBits: entropy.maxBits.toFixed(2),
      }),
      note: t('coverage.coverageTab.entropyNote'),
    },
    {
      label: t('coverage.coverageTab.drillsThatCount'),
      value: formatCount(entropy.drills),
      note: t('coverage.coverageTab.drillsThatCountNote'),
    },
  ];
}

export function CoverageTab(): JSX.Element {
  const t = useTranslate();
  const { owner, system } = useRankingFilter();
  const query = useQuery('getCoverage', [{ owner, system }], {
    keepPreviousData: true,
  });
  const facets = useQuery('getRanking', [{ limit: 1 }]).data?.facets;
  return (
    <Stack>
      <Section
        title={t('coverage.coverageTab.coverage')}
        description={t('coverage.coverageTab.description')}
        actions={<FacetFilters facets={facets} />}
      >
        <Loaded query={query} what={t('coverage.coverageTab.what')}>
          {coverage =>
            coverage.entropy.cells === 0 ? (
              <Empty title={t('coverage.coverageTab.nothingToCover')}>
                {t('coverage.coverageTab.nothingToCoverHint')}
              </Empty>
            ) : (
              <>
                <Figures figures={figuresOf(t, coverage)} />
                <HeatMap key={`${owner} ${system}`} rows={coverage.rows} />
                {coverage.servicesLeftOut > 0 && (
                  <Hint>
                    {t('coverage.coverageTab.leftOut', {
                      count: coverage.servicesLeftOut,
                    })}
                  </Hint>
                )}
              </>
            )
          }
        </Loaded>
      </Section>
      <PlanCard filter={{ owner, system }} />
      <FunnelCard />
    </Stack>
  );
}
