import { Link } from '@backstage/ui';
import { faultLabel } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useResilience } from '../../../hooks/useResilience';
import { useTranslate } from '../../../translations';
import { Hint, Timestamp } from '../../common';

/** The drill behind the strength of a service's edge to or from a neighbour, if there is one. */
export function EdgeEvidence({
  entityRef,
  neighbour,
  side,
}: {
  entityRef: string;
  neighbour: string;
  /** Which end of the edge the neighbour is. */
  side: 'dependent' | 'dependency';
}): JSX.Element | null {
  const t = useTranslate();
  const drillPath = useDrillPath();
  const edge = useResilience(entityRef).data?.edges.find(
    each => each[side] === neighbour,
  );
  if (!edge?.test) return null;
  const { drillId, faultType, environment, at, message, outdated } = edge.test;
  return (
    <Hint>
      <Link href={drillPath(drillId)} variant="body-small">
        {t('findings.edgeEvidence.faultInEnvironment', {
          fault: faultLabel(t, faultType),
          environment,
        })}
      </Link>
      , <Timestamp at={at} />: {message}
      {edge.strength === 'untested' &&
        (outdated
          ? ` ${t('findings.edgeEvidence.dependentHasChangedSince')}`
          : ` ${t('findings.edgeEvidence.thatIsTooOld')}`)}
    </Hint>
  );
}
