import { Coverage } from '@faultline/plugin-chaos-common';
import { formatCount } from '../../../format/numbers';
import { countOf } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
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

function figuresOf({ entropy }: Coverage): Figure[] {
  return [
    {
      label: 'Cells covered',
      value: `${formatCount(entropy.coveredCells)} of ${formatCount(
        entropy.cells,
      )}`,
      note: 'Service × fault × workload',
    },
    {
      label: 'Entropy',
      value: `${entropy.bits.toFixed(2)} of ${entropy.maxBits.toFixed(2)} bits`,
      note: 'Highest when drills are spread evenly',
    },
    {
      label: 'Drills that count',
      value: formatCount(entropy.drills),
      note: 'Passed, failed, or stopped by a guard for harm',
    },
  ];
}

export function CoverageTab(): JSX.Element {
  const { owner, system } = useRankingFilter();
  const query = useQuery('getCoverage', [{ owner, system }], {
    keepPreviousData: true,
  });
  const facets = useQuery('getRanking', [{ limit: 1 }]).data?.facets;
  return (
    <Stack>
      <Section
        title="Coverage"
        description="What drills have proved so far, the riskiest service first."
        actions={<FacetFilters facets={facets} />}
      >
        <Loaded query={query} what="the coverage">
          {coverage =>
            coverage.entropy.cells === 0 ? (
              <Empty title="Nothing to cover">
                No catalog service here has a fault that the constraints allow.
                Clear the filters, or check the constraints.
              </Empty>
            ) : (
              <>
                <Figures figures={figuresOf(coverage)} />
                <HeatMap key={`${owner} ${system}`} rows={coverage.rows} />
                {coverage.servicesLeftOut > 0 && (
                  <Hint>
                    Left out:{' '}
                    {countOf(coverage.servicesLeftOut, 'less risky service')}.
                    Filter by owner or system to see them.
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
