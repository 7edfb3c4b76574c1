import { Alert } from '@backstage/ui';
import { CampaignSource } from '@faultline/plugin-chaos-common';
import { useNavigate } from 'react-router-dom';
import { inPlainWords } from '../../../format/inPlainWords';
import { formatSeconds } from '../../../format/numbers';
import { countOf } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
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
      title="What it will run"
      description={
        data &&
        `${countOf(data.runs.length, 'drill')} in ${
          data.environment
        }, one after another: ${formatSeconds(
          data.faultSeconds,
        )} of faults, and a baseline and a recovery for each.`
      }
      actions={
        <CheckedButton
          draft={source}
          isChecking={query.isLoading}
          isAllowed={!!data && !data.forbidden}
          action={start}
        >
          Start campaign
        </CheckedButton>
      }
    >
      <FailureAlert title="The campaign was not started" error={start.error} />
      {data?.forbidden && (
        <Alert
          icon
          status="warning"
          title="You cannot start this campaign. Narrow it to your own services."
          description={inPlainWords(data.forbidden)}
        />
      )}
      <Loaded query={query} what="its runs">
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
