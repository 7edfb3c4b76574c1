import { Link } from '@backstage/ui';
import { toLabel } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useResilience } from '../../../hooks/useResilience';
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
  const drillPath = useDrillPath();
  const edge = useResilience(entityRef).data?.edges.find(
    each => each[side] === neighbour,
  );
  if (!edge?.test) return null;
  const { drillId, faultType, environment, at, message, outdated } = edge.test;
  return (
    <Hint>
      <Link href={drillPath(drillId)} variant="body-small">
        {toLabel(faultType)} in {environment}
      </Link>
      , <Timestamp at={at} />: {message}
      {edge.strength === 'untested' &&
        (outdated
          ? ' The dependent has changed since.'
          : ' That is too old or too mild to show that the dependency can be lost.')}
    </Hint>
  );
}
