import { DateTime } from 'luxon';
import { useNow } from '../../../hooks/useNow';
import { useTranslate } from '../../../translations';

/** Such as "5 minutes ago", with the exact time on hover. */
export function Timestamp({ at }: { at: string }): JSX.Element {
  const t = useTranslate();
  const now = useNow(30_000);
  const time = DateTime.fromISO(at, { locale: t('common.locale') });
  return (
    <time
      dateTime={at}
      title={time.toLocaleString(DateTime.DATETIME_FULL_WITH_SECONDS)}
    >
      {now - time.toMillis() < 60_000
        ? t('common.timestamp.justNow')
        : time.toRelative()}
    </time>
  );
}
