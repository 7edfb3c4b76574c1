import { Text } from '@backstage/ui';
import { useQuery } from '../../../hooks/useQuery';
import { FormDialog, Loaded } from '../../common';
import { SeriesDialogProps } from './SeriesDialogProps';

export function DependenciesDialog({
  subject,
  onClose,
}: SeriesDialogProps): JSX.Element {
  const query = useQuery('getOffers', [subject]);
  return (
    <FormDialog
      title="Test all dependencies?"
      label="Start series"
      isDisabled={!query.data?.environment}
      perform={api =>
        api.startSeries({
          kind: 'dependencies',
          ...subject,
          environment: query.data?.environment,
        })
      }
      onClose={onClose}
    >
      <Loaded query={query} what="the drills">
        {({ service, environment, problem }) => (
          <Text>
            {problem ??
              `${service} is cut off from each of its dependencies in turn, in ${environment}. Where it has no fallback, requests fail until a guard stops that drill. The series ends early if the system does not recover.`}
          </Text>
        )}
      </Loaded>
    </FormDialog>
  );
}
