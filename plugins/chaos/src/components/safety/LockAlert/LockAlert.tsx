import { Alert, ButtonLink } from '@backstage/ui';
import { TargetLock } from '@faultline/plugin-chaos-common';
import { useDrillPath } from '../../../hooks/useBasePath';
import { ConfirmButton, Prose } from '../../common';

export function LockAlert({
  lock,
  mayRelease,
}: {
  lock: TargetLock;
  mayRelease: boolean;
}): JSX.Element {
  const drillPath = useDrillPath();
  return (
    <Alert
      icon
      status="danger"
      title={`${lock.service} is locked in ${lock.environment}: a fault may still be there`}
      description={
        <>
          <div>
            <Prose>{lock.message}</Prose>
          </div>
          <div>What to do: {lock.remedy}</div>
          {!mayRelease && (
            <div>
              No drill runs on it until the removal is confirmed, or an
              administrator releases it.
            </div>
          )}
        </>
      }
      customActions={
        <>
          <ButtonLink variant="secondary" href={drillPath(lock.drillId)}>
            Open report
          </ButtonLink>
          {mayRelease && (
            <ConfirmButton
              label="Release lock"
              question={`Release ${lock.service}?`}
              consequence="Drills can then run on it again. Releasing does not remove the fault: check first that it is gone."
              perform={(api, reason) =>
                api.releaseLock(lock.drillId, { reason })
              }
            />
          )}
        </>
      }
    />
  );
}
