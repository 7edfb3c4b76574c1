import { Alert, ButtonLink } from '@backstage/ui';
import { DrillQuery } from '@faultline/plugin-chaos-common';
import { shortName } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { StopAllButton } from '../../safety/StopAllButton';
import { StopButton } from '../../safety/StopButton';

/** The drills that a service or a team may be feeling now, with the means to stop them. */
export function RunningAlerts({
  filter,
}: {
  filter: Pick<DrillQuery, 'reaching' | 'team'>;
}): JSX.Element {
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
            title={`Drill in progress: ${drill.title}`}
            description={`${shortName(drill.startedBy)} started it in ${
              drill.environment
            }. ${
              filter.reaching
                ? 'This service is in its reach, and'
                : 'The services in its reach'
            } may see errors or latency there.`}
            customActions={
              <>
                <ButtonLink variant="secondary" href={drillPath(drill.id)}>
                  Watch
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
