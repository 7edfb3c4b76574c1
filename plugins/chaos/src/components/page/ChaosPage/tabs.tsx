import { CampaignsTab } from '../../campaigns/CampaignsTab';
import { DrillsTab } from '../../drills/DrillsTab';
import { FindingsTab } from '../../findings/FindingsTab';
import { GraphTab } from '../../topology/GraphTab';
import { CoverageTab } from '../../coverage/CoverageTab';
import { OutageCard } from '../../outages/OutageCard';
import { RankingTab } from '../../ranking/RankingTab';
import { SchedulesTab } from '../../schedules/SchedulesTab';
import { SetupTab } from '../../setup/SetupTab';
import { GapsTab } from '../../topology/GapsTab';
import { SourcesTab } from '../../topology/SourcesTab';

/** The tabs of the Chaos page. The first is its start. */
export const TABS = [
  { path: 'ranking', label: 'Ranking', element: <RankingTab /> },
  { path: 'graph', label: 'Graph', element: <GraphTab /> },
  { path: 'coverage', label: 'Coverage', element: <CoverageTab /> },
  {
    path: 'drills',
    label: 'Drills',
    element: (
      <DrillsTab>
        <OutageCard />
      </DrillsTab>
    ),
  },
  { path: 'campaigns', label: 'Campaigns', element: <CampaignsTab /> },
  { path: 'findings', label: 'Findings', element: <FindingsTab /> },
  { path: 'schedules', label: 'Schedules', element: <SchedulesTab /> },
  { path: 'sources', label: 'Sources', element: <SourcesTab /> },
  { path: 'gaps', label: 'Catalog gaps', element: <GapsTab /> },
  { path: 'setup', label: 'Set-up', element: <SetupTab /> },
];
