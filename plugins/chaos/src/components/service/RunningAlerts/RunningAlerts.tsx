import { Alert, ButtonLink } from '@backstage/ui';
import { shortName } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { StopButton } from '../../safety/StopButton';

/** The drills that a service may be feeling now: its own, and those that have it in their reach. */
export function RunningAlerts({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  const drillPath = useDrillPath();
  const { data } = useQuery(
    'getDrills',
    [{ reaching: entityRef, active: true }],
    WATCH,
  );
  return (
    <>
      {data?.items
        .filter(drill => drill.stage !== 'queued')
        .map(drill => (
          <Alert
            key={drill.id}
            role="status"
            icon
            status="warning"
            title={`Drill in progress: ${drill.title}`}
            description={`${shortName(drill.startedBy)} started it in ${
              drill.environment
            }. This service is in its reach, and may see errors or latency there.`}
            customActions={
              <>
                <ButtonLink variant="secondary" href={drillPath(drill.id)}>
                  Watch
                </ButtonLink>
                <StopButton drillId={drill.id} />
              </>
            }
          />
        ))}
    </>
  );
}
