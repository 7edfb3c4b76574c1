import { Alert, Button } from '@backstage/ui';
import { describeFailure } from '../../../api/describeFailure';
import { inPlainWords } from '../../../format/inPlainWords';
import { withFieldLabels } from '../../../format/withFieldLabels';

/** Shows an error, if there is one, with its cause and the next step. */
export function FailureAlert(props: {
  title: string;
  error?: Error;
  onRetry?(): void;
}): JSX.Element | null {
  if (!props.error) return null;
  const { status, message: cause } = describeFailure(props.error);
  const message = inPlainWords(withFieldLabels(cause));
  if (status === 401) {
    return (
      <Alert
        role="alert"
        icon
        status="warning"
        title="You are signed out"
        description="Reload the page to sign in again."
      />
    );
  }
  if (status === 403) {
    return (
      <Alert
        role="alert"
        icon
        status="warning"
        title="You do not have permission for this"
        description={
          <>
            <div>{message}</div>
            <div>If you need it, ask an administrator of this portal.</div>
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
            Try again
          </Button>
        )
      }
    />
  );
}
