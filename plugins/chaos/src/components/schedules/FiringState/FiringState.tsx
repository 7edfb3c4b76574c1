import { Link } from '@backstage/ui';
import { Firing } from '@faultline/plugin-chaos-common';
import { VERDICT_TONES } from '../../../format/tones';
import { useServicePath } from '../../../hooks/useServicePath';
import { useTranslate } from '../../../translations';
import { Hint, Pill, Wrap } from '../../common';

/** A skip with its reason, or a drill with its verdict and the way to its report. */
export function FiringState({
  firing: { skip, drill },
}: {
  firing: Firing;
}): JSX.Element {
  const t = useTranslate();
  const servicePath = useServicePath();
  if (!drill) {
    return (
      <Wrap gap="1">
        <Pill>{t('schedules.firingState.skipped')}</Pill>
        <Hint>{skip?.message}</Hint>
      </Wrap>
    );
  }
  return (
    <Wrap gap="1">
      <Pill tone={drill.verdict ? VERDICT_TONES[drill.verdict] : 'info'}>
        {t(`labels.state.${drill.verdict ?? 'running'}`)}
      </Pill>
      <Link
        href={`${servicePath(drill.entityRef)}/drills/${drill.id}`}
        variant="body-small"
      >
        {drill.title}
      </Link>
    </Wrap>
  );
}
