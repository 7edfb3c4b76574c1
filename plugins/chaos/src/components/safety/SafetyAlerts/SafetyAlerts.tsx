import { useQuery, WATCH } from '../../../hooks/useQuery';
import { HaltAlert } from '../HaltAlert';
import { LockAlert } from '../LockAlert';

/** Stop all, and the locks of one entity or of all. The view below reports a backend that fails. */
export function SafetyAlerts({
  entityRef,
}: {
  entityRef?: string;
}): JSX.Element | null {
  const { data } = useQuery('getSafety', [], WATCH);
  if (!data) return null;
  return (
    <>
      {data.halt && <HaltAlert halt={data.halt} mayLift={data.mayAdminister} />}
      {data.locks
        .filter(
          lock =>
            !entityRef ||
            lock.entityRef.toLocaleLowerCase('en-US') === entityRef,
        )
        .map(lock => (
          <LockAlert
            key={lock.drillId}
            lock={lock}
            mayRelease={data.mayAdminister}
          />
        ))}
    </>
  );
}
