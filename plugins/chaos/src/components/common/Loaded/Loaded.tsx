import { Flex, Skeleton } from '@backstage/ui';
import { ReactNode } from 'react';
import { Query } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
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
  const t = useTranslate();
  const { data, error } = query;
  if (data === undefined && !error) {
    return (
      <Flex
        direction="column"
        gap="3"
        role="status"
        aria-label={t('common.loaded.loading', { what })}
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
            ? t('common.loaded.couldNotLoad', { what })
            : t('common.loaded.couldNotUpdate', { what })
        }
        error={error}
        onRetry={() => query.mutate()}
      />
      {data !== undefined && children(data)}
    </>
  );
}
