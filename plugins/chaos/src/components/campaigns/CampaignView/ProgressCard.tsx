import { Button, ButtonLink, Text } from '@backstage/ui';
import { Campaign, Verdict } from '@faultline/plugin-chaos-common';
import DownloadIcon from '@material-ui/icons/GetApp';
import { download } from '../../../format/download';
import { colorOf, TRACK_COLOR, VERDICT_TONES } from '../../../format/tones';
import { shortName } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';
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
  const t = useTranslate();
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
      description={t('campaigns.progressCard.inStartedBy', {
        environment,
        startedBy: shortName(startedBy),
        when: <Timestamp at={createdAt} />,
      })}
      actions={
        <>
          <Button
            variant="secondary"
            aria-label={t('campaigns.progressCard.downloadCsv')}
            iconStart={<DownloadIcon fontSize="small" />}
            isPending={csv.isPending}
            onPress={() => csv.run()}
          >
            {t('common.formats.csv')}
          </Button>
          {endedAt ? (
            <ButtonLink href={pathTo({ repeat: id })}>
              {t('campaigns.progressCard.runAgain')}
            </ButtonLink>
          ) : (
            <>
              <Button
                variant="secondary"
                isDisabled={state === 'stopping'}
                isPending={hold.isPending}
                onPress={() => hold.run()}
              >
                {state === 'running'
                  ? t('campaigns.progressCard.pause')
                  : t('campaigns.progressCard.resume')}
              </Button>
              <Button
                destructive
                isPending={stop.isPending}
                onPress={() => stop.run()}
              >
                {t('campaigns.progressCard.stopCampaign')}
              </Button>
            </>
          )}
        </>
      }
    >
      <FailureAlert
        title={t('campaigns.progressCard.couldNotStopCampaign')}
        error={stop.error}
      />
      <FailureAlert
        title={t('campaigns.progressCard.couldNotPause')}
        error={hold.error}
      />
      <FailureAlert
        title={t('campaigns.progressCard.couldNotExportRuns')}
        error={csv.error}
      />
      <Wrap role="status">
        <CampaignState state={state} />
        <Text>
          <Prose>{status}</Prose>
        </Text>
      </Wrap>
      <div
        role="progressbar"
        aria-label={t('campaigns.progressCard.runsEnded')}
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
          {t('campaigns.progressCard.ofRuns', {
            done: progress.done,
            count: progress.total,
          })}
        </Hint>
        {verdicts.map(([verdict, count]) => (
          <Pill key={verdict} tone={VERDICT_TONES[verdict as Verdict]}>
            {t(`labels.state.${verdict as Verdict}`)}: {count}
          </Pill>
        ))}
      </Wrap>
    </Section>
  );
}
