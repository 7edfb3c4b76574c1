import { Button } from '@backstage/ui';
import { Experiment, WorkloadPreview } from '@faultline/plugin-chaos-common';
import DownloadIcon from '@material-ui/icons/GetApp';
import { download } from '../../../format/download';
import { formatRate } from '../../../format/numbers';
import { useTranslate } from '../../../translations';
import { Hint, Segments, Topic, Wrap } from '../../common';
import { RateChart } from './RateChart';

/** The load while the fault is live, and the choice of its profile. */
export function WorkloadPanel({
  preview: { profiles, rps, sampler, fallback, scripts },
  experiment,
  onChange,
}: {
  preview: WorkloadPreview;
  experiment: Experiment;
  onChange(experiment: Experiment): void;
}): JSX.Element {
  const t = useTranslate();
  const { workload } = experiment;
  return (
    <Topic title={t('experiments.workloadPanel.loadDuringFault')}>
      <Wrap gap="2">
        <Segments
          label={t('experiments.workloadPanel.loadProfile')}
          options={profiles.map(id => ({
            id,
            label: t(`labels.profile.${id}`),
          }))}
          value={workload.profile}
          onChange={profile =>
            onChange({ ...experiment, workload: { ...workload, profile } })
          }
        />
        {scripts.map(({ tool, fileName, text }) => (
          <Button
            key={tool}
            variant="tertiary"
            iconStart={<DownloadIcon fontSize="small" />}
            onPress={() => download(fileName, text)}
          >
            {t('experiments.workloadPanel.downloadFor', {
              tool: t(`experiments.workloadPanel.toolLabels.${tool}`),
            })}
          </Button>
        ))}
      </Wrap>
      <RateChart rps={rps} />
      <Hint>
        {t('experiments.workloadPanel.baselineAndRecoveryRunAt', {
          fallback:
            fallback ?? t(`experiments.workloadPanel.origins.${sampler}`),
          rps: formatRate(workload.rps),
        })}
      </Hint>
    </Topic>
  );
}
