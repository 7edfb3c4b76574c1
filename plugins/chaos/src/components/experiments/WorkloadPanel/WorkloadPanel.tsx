import { Button } from '@backstage/ui';
import {
  Experiment,
  LoadScript,
  RateProfile,
  WorkloadPreview,
} from '@faultline/plugin-chaos-common';
import DownloadIcon from '@material-ui/icons/GetApp';
import { download } from '../../../format/download';
import { formatRate } from '../../../format/numbers';
import { Hint, Segments, Topic, Wrap } from '../../common';
import { RateChart } from './RateChart';

const PROFILE_LABELS: Record<RateProfile, string> = {
  steady: 'Steady',
  spike: 'Spike',
  sawtooth: 'Sawtooth',
  adversarial: 'Adversarial',
};
const TOOL_LABELS: Record<LoadScript['tool'], string> = {
  locust: 'Locust',
  k6: 'k6',
};
const ORIGINS: Record<WorkloadPreview['sampler'], string> = {
  flat: 'The rate is flat.',
  timevae: 'Drawn by the TimeVAE, a model of recorded traffic.',
  parametric: 'Drawn by the parametric sampler.',
};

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
  const { workload } = experiment;
  return (
    <Topic title="The load during the fault">
      <Wrap gap="2">
        <Segments
          label="Load profile"
          options={profiles.map(id => ({ id, label: PROFILE_LABELS[id] }))}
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
            {`Download for ${TOOL_LABELS[tool]}`}
          </Button>
        ))}
      </Wrap>
      <RateChart rps={rps} />
      <Hint>
        {fallback ?? ORIGINS[sampler]} The baseline and the recovery run at{' '}
        {formatRate(workload.rps)}.
      </Hint>
    </Topic>
  );
}
