import { Alert, ButtonLink } from '@backstage/ui';
import { DrillQuery } from '@faultline/plugin-chaos-common';
import { shortName } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { StopAllButton } from '../../safety/StopAllButton';
import { StopButton } from '../../safety/StopButton';

/** The drills that a service or a team may be feeling now, with the means to stop them. */
export function RunningAlerts({
  filter,
}: {
  filter: Pick<DrillQuery, 'reaching' | 'team'>;
}): JSX.Element {
  const t = useTranslate();
  const drillPath = useDrillPath();
  const { data } = useQuery('getDrills', [{ ...filter, active: true }], WATCH);
  return (
    <>
      {data?.items
        .filter(drill => drill.stage !== 'queued')
        .map((drill, index) => (
          <Alert
            key={drill.id}
            role="status"
            icon
            status="warning"
            title={t('drills.runningAlerts.drillInProgress', {
              title: drill.title,
            })}
            description={`${t('drills.runningAlerts.startedItIn', {
              startedBy: shortName(drill.startedBy),
              environment: drill.environment,
            })} ${
              filter.reaching
                ? t('drills.runningAlerts.description')
                : t('drills.runningAlerts.servicesInItsReach')
            }`}
            customActions={
              <>
                <ButtonLink variant="secondary" href={drillPath(drill.id)}>
                  {t('drills.runningAlerts.watch')}
                </ButtonLink>
                <StopButton drillId={drill.id} />
                {index === 0 && <StopAllButton />}
              </>
            }
          />
        ))}
    </>
  );
}
