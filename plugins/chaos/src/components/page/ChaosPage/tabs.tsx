import { Translate } from '../../../translations';
import { CampaignsTab } from '../../campaigns/CampaignsTab';
import { DrillsTab } from '../../drills/DrillsTab';
import { FindingsTab } from '../../findings/FindingsTab';
import { GraphTab } from '../../topology/GraphTab';
import { CoverageTab } from '../../coverage/CoverageTab';
import { OutageCard } from '../../outages/OutageCard';
import { RankingTab } from '../../ranking/RankingTab';
import { SchedulesTab } from '../../schedules/SchedulesTab';
import { SetupTab } from '../../setup/SetupTab';
import { TrendsTab } from '../../teams/TrendsTab';
import { GapsTab } from '../../topology/GapsTab';
import { SourcesTab } from '../../topology/SourcesTab';

/** The tabs of the Chaos page. The first is its start. */
export function getTabs(
  t: Translate,
): { path: string; label: string; element: JSX.Element }[] {
  return [
    { path: 'ranking', label: t('page.tabs.ranking'), element: <RankingTab /> },
    { path: 'graph', label: t('page.tabs.graph'), element: <GraphTab /> },
    {
      path: 'coverage',
      label: t('page.tabs.coverage'),
      element: <CoverageTab />,
    },
    {
      path: 'drills',
      label: t('page.tabs.drills'),
      element: (
        <DrillsTab>
          <OutageCard />
        </DrillsTab>
      ),
    },
    {
      path: 'campaigns',
      label: t('page.tabs.campaigns'),
      element: <CampaignsTab />,
    },
    {
      path: 'findings',
      label: t('page.tabs.findings'),
      element: <FindingsTab />,
    },
    { path: 'trends', label: t('page.tabs.trends'), element: <TrendsTab /> },
    {
      path: 'schedules',
      label: t('page.tabs.schedules'),
      element: <SchedulesTab />,
    },
    { path: 'sources', label: t('page.tabs.sources'), element: <SourcesTab /> },
    { path: 'gaps', label: t('page.tabs.catalogGaps'), element: <GapsTab /> },
    { path: 'setup', label: t('page.tabs.setUp'), element: <SetupTab /> },
  ];
}
