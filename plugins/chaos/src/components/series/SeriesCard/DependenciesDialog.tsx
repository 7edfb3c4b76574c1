import { Text } from '@backstage/ui';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { FormDialog, Loaded } from '../../common';
import { SeriesDialogProps } from './SeriesDialogProps';

export function DependenciesDialog({
  subject,
  onClose,
}: SeriesDialogProps): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getOffers', [subject]);
  return (
    <FormDialog
      title={t('series.dependenciesDialog.testAllDependencies')}
      label={t('series.dependenciesDialog.startSeries')}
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
      <Loaded query={query} what={t('series.dependenciesDialog.what')}>
        {({ service, environment, problem }) => (
          <Text>
            {problem ??
              t('series.dependenciesDialog.isCutOff', { service, environment })}
          </Text>
        )}
      </Loaded>
    </FormDialog>
  );
}
