import { Alert } from '@backstage/ui';
import { CampaignSource } from '@faultline/plugin-chaos-common';
import { useNavigate } from 'react-router-dom';
import { inPlainWords } from '../../../format/inPlainWords';
import { formatSeconds } from '../../../format/numbers';
import { useAction } from '../../../hooks/useAction';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { CheckedButton, FailureAlert, Loaded, Section } from '../../common';
import { RunTable } from '../RunTable';
import { useCampaignsPath } from '../useCampaignsPath';

/** What a campaign would run, and the button that starts it. */
export function PlannedRuns({
  title,
  source,
}: {
  title?: string;
  source: CampaignSource;
}): JSX.Element {
  const t = useTranslate();
  const [navigate, pathTo] = [useNavigate(), useCampaignsPath()];
  const query = useQuery('getCampaignPreview', [{ source }], ON_DEMAND);
  const start = useAction(async api =>
    navigate(
      pathTo({ campaign: (await api.startCampaign({ title, source })).id }),
    ),
  );
  const { data } = query;
  return (
    <Section
      title={t('campaigns.plannedRuns.whatItWillRun')}
      description={
        data &&
        t('campaigns.plannedRuns.description', {
          count: data.runs.length,
          environment: data.environment,
          faultSeconds: formatSeconds(data.faultSeconds),
        })
      }
      actions={
        <CheckedButton
          draft={source}
          isChecking={query.isLoading}
          isAllowed={!!data && !data.forbidden}
          action={start}
        >
          {t('campaigns.plannedRuns.startCampaign')}
        </CheckedButton>
      }
    >
      <FailureAlert
        title={t('campaigns.plannedRuns.campaignWasNotStarted')}
        error={start.error}
      />
      {data?.forbidden && (
        <Alert
          icon
          status="warning"
          title={t('campaigns.plannedRuns.youCannotStartThisCampaign')}
          description={inPlainWords(data.forbidden)}
        />
      )}
      <Loaded query={query} what={t('campaigns.plannedRuns.what')}>
        {({ runs, skipped }) => (
          <RunTable
            key={JSON.stringify(source)}
            runs={runs}
            skipped={skipped}
          />
        )}
      </Loaded>
    </Section>
  );
}
