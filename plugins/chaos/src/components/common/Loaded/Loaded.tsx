import { Flex, Skeleton } from '@backstage/ui';
import { ReactNode } from 'react';
import { Query } from '../../../hooks/useQuery';
import { FailureAlert } from '../FailureAlert';

/** The loading, forbidden and failed states of a query. Earlier data stays on screen, marked as such. */
export function Loaded<T>({
  query,
  what,
  children,
}: {
  query: Query<T>;
  /** Completes "Could not load …". */
  what: string;
  children(data: T): ReactNode;
}): JSX.Element {
  const { data, error } = query;
  if (data === undefined && !error) {
    return (
      <Flex
        direction="column"
        gap="3"
        role="status"
        aria-label={`Loading ${what}`}
      >
        {['60%', '100%', '85%'].map(width => (
          <Skeleton key={width} width={width} height={24} />
        ))}
      </Flex>
    );
  }
  return (
    <>
      <FailureAlert
        title={
          data === undefined
            ? `Could not load ${what}`
            : `Could not update ${what}: what you see is out of date`
        }
        error={error}
        onRetry={() => query.mutate()}
      />
      {data !== undefined && children(data)}
    </>
  );
}
