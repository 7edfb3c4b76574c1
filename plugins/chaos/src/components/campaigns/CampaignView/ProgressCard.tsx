import { Button, ButtonLink, Text } from '@backstage/ui';
import { Campaign, Verdict } from '@faultline/plugin-chaos-common';
import DownloadIcon from '@material-ui/icons/GetApp';
import { download } from '../../../format/download';
import { colorOf, TRACK_COLOR, VERDICT_TONES } from '../../../format/tones';
import { countOf, shortName, toLabel } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import {
  FailureAlert,
  Hint,
  Pill,
  Prose,
  Section,
  Timestamp,
  Wrap,
} from '../../common';
import { CampaignState } from '../CampaignState';
import { useCampaignsPath } from '../useCampaignsPath';
import { toneOfRun } from './toneOfRun';

export function ProgressCard({
  campaign,
}: {
  campaign: Campaign;
}): JSX.Element {
  const {
    id,
    title,
    state,
    status,
    runs,
    progress,
    environment,
    startedBy,
    createdAt,
    endedAt,
  } = campaign;
  const pathTo = useCampaignsPath();
  const hold = useAction(api =>
    state === 'running' ? api.pauseCampaign(id) : api.resumeCampaign(id),
  );
  const stop = useAction(api => api.stopCampaign(id));
  const csv = useAction(async api =>
    download(`campaign-${id}.csv`, await api.getCampaignCsv(id)),
  );
  const verdicts = Object.entries(campaign.summary.verdicts).filter(
    ([, count]) => count > 0,
  );
  return (
    <Section
      title={title}
      description={
        <>
          In {environment}, started by {shortName(startedBy)}{' '}
          <Timestamp at={createdAt} />
        </>
      }
      actions={
        <>
          <Button
            variant="secondary"
            aria-label="Download CSV"
            iconStart={<DownloadIcon fontSize="small" />}
            isPending={csv.isPending}
            onPress={() => csv.run()}
          >
            CSV
          </Button>
          {endedAt ? (
            <ButtonLink href={pathTo({ repeat: id })}>Run again</ButtonLink>
          ) : (
            <>
              <Button
                variant="secondary"
                isDisabled={state === 'stopping'}
                isPending={hold.isPending}
                onPress={() => hold.run()}
              >
                {state === 'running' ? 'Pause' : 'Resume'}
              </Button>
              <Button
                destructive
                isPending={stop.isPending}
                onPress={() => stop.run()}
              >
                Stop campaign
              </Button>
            </>
          )}
        </>
      }
    >
      <FailureAlert title="Could not stop the campaign" error={stop.error} />
      <FailureAlert
        title="Could not pause or resume the campaign"
        error={hold.error}
      />
      <FailureAlert title="Could not export the runs" error={csv.error} />
      <Wrap role="status">
        <CampaignState state={state} />
        <Text>
          <Prose>{status}</Prose>
        </Text>
      </Wrap>
      <div
        role="progressbar"
        aria-label="Runs ended"
        aria-valuenow={progress.done}
        aria-valuemax={progress.total}
        style={{
          display: 'flex',
          gap: 2,
          height: 12,
          borderRadius: 6,
          overflow: 'hidden',
        }}
      >
        {runs.map(run => (
          <div
            key={run.number}
            title={`${run.title}: ${run.verdict ?? run.state}`}
            style={{
              flex: 1,
              background:
                run.verdict || run.drillId
                  ? colorOf(toneOfRun(run))
                  : TRACK_COLOR,
            }}
          />
        ))}
      </div>
      <Wrap>
        <Hint>
          {progress.done} of {countOf(progress.total, 'run')}
        </Hint>
        {verdicts.map(([verdict, count]) => (
          <Pill key={verdict} tone={VERDICT_TONES[verdict as Verdict]}>
            {toLabel(verdict)}: {count}
          </Pill>
        ))}
      </Wrap>
    </Section>
  );
}
