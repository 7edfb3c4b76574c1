import { Alert, Button } from '@backstage/ui';
import { describeFailure, statusOf } from '../../../api/describeFailure';
import { inPlainWords } from '../../../format/inPlainWords';
import { withFieldLabels } from '../../../format/withFieldLabels';
import { useTranslate } from '../../../translations';

/** Shows an error, if there is one, with its cause and the next step. */
export function FailureAlert(props: {
  title: string;
  error?: Error;
  onRetry?(): void;
}): JSX.Element | null {
  const t = useTranslate();
  if (!props.error) return null;
  const status = statusOf(props.error);
  const cause = describeFailure(t, props.error);
  const message = inPlainWords(withFieldLabels(t, cause));
  if (status === 401) {
    return (
      <Alert
        role="alert"
        icon
        status="warning"
        title={t('common.failureAlert.youAreSignedOut')}
        description={t('common.failureAlert.description')}
      />
    );
  }
  if (status === 403) {
    return (
      <Alert
        role="alert"
        icon
        status="warning"
        title={t('common.failureAlert.youDoNotHave')}
        description={
          <>
            <div>{message}</div>
            <div>{t('common.failureAlert.ifYouNeedIt')}</div>
          </>
        }
      />
    );
  }
  return (
    <Alert
      role="alert"
      icon
      status="danger"
      title={props.title}
      description={message}
      customActions={
        props.onRetry && (
          <Button variant="secondary" onPress={props.onRetry}>
            {t('common.failureAlert.tryAgain')}
          </Button>
        )
      }
    />
  );
}
