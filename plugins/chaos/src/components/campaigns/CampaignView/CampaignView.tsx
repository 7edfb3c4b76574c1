import { CampaignRun } from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { toLabel } from '../../../format/words';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { DataColumn, Loaded, Pill, Section } from '../../common';
import { CampaignComparison } from '../CampaignComparison';
import { RunTable } from '../RunTable';
import { LessonsCard } from './LessonsCard';
import { ProgressCard } from './ProgressCard';
import { toneOfRun } from './toneOfRun';
import { SummaryCard } from './SummaryCard';

const RESULT_COLUMNS: DataColumn<CampaignRun>[] = [
  {
    title: 'Result',
    width: 130,
    cell: run => (
      <Pill tone={toneOfRun(run)}>{toLabel(run.verdict ?? run.state)}</Pill>
    ),
  },
  {
    title: 'Detected after',
    width: 130,
    cell: ({ measures }) =>
      measures &&
      (measures.detector?.falseNegatives
        ? 'not detected'
        : formatSeconds(measures.secondsToDetect)),
  },
];

export function CampaignView({ id }: { id: string }): JSX.Element {
  return (
    <Loaded query={useQuery('getCampaign', [id], WATCH)} what="the campaign">
      {campaign => (
        <>
          <ProgressCard campaign={campaign} />
          {campaign.progress.done > 0 && <SummaryCard campaign={campaign} />}
          {campaign.progress.done > 0 && <LessonsCard campaign={campaign} />}
          {campaign.progress.done > 0 && (
            <CampaignComparison campaign={campaign} />
          )}
          <Section title="Runs">
            <RunTable
              runs={campaign.runs}
              skipped={campaign.skipped}
              moreColumns={RESULT_COLUMNS}
            />
          </Section>
        </>
      )}
    </Loaded>
  );
}
