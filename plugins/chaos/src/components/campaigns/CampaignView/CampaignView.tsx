import { CampaignRun } from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
import { DataColumn, Loaded, Pill, Section } from '../../common';
import { CampaignComparison } from '../CampaignComparison';
import { RunTable } from '../RunTable';
import { LessonsCard } from './LessonsCard';
import { ProgressCard } from './ProgressCard';
import { toneOfRun } from './toneOfRun';
import { SummaryCard } from './SummaryCard';

function getResultColumns(t: Translate): DataColumn<CampaignRun>[] {
  return [
    {
      title: t('campaigns.campaignView.result'),
      width: 130,
      cell: run => (
        <Pill tone={toneOfRun(run)}>
          {t(`labels.state.${run.verdict ?? run.state}`)}
        </Pill>
      ),
    },
    {
      title: t('campaigns.campaignView.detectedAfter'),
      width: 130,
      cell: ({ measures }) =>
        measures &&
        (measures.detector?.falseNegatives
          ? t('campaigns.campaignView.notDetected')
          : formatSeconds(measures.secondsToDetect, t)),
    },
  ];
}

export function CampaignView({ id }: { id: string }): JSX.Element {
  const t = useTranslate();
  return (
    <Loaded
      query={useQuery('getCampaign', [id], WATCH)}
      what={t('campaigns.campaignView.what')}
    >
      {campaign => (
        <>
          <ProgressCard campaign={campaign} />
          {campaign.progress.done > 0 && <SummaryCard campaign={campaign} />}
          {campaign.progress.done > 0 && <LessonsCard campaign={campaign} />}
          {campaign.progress.done > 0 && (
            <CampaignComparison campaign={campaign} />
          )}
          <Section title={t('campaigns.campaignView.runs')}>
            <RunTable
              runs={campaign.runs}
              skipped={campaign.skipped}
              moreColumns={getResultColumns(t)}
            />
          </Section>
        </>
      )}
    </Loaded>
  );
}
