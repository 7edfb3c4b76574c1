import { Button } from '@backstage/ui';
import RefreshIcon from '@material-ui/icons/Refresh';
import { useAction } from '../../../hooks/useAction';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { FailureAlert, Hint, Loaded, Section } from '../../common';
import { UploadCard } from '../UploadCard';
import { SourceTable } from './SourceTable';

export function SourcesTab(): JSX.Element {
  const query = useQuery('getSources', [], WATCH);
  const safety = useQuery('getSafety', []).data;
  const mayAdminister = safety?.mayAdminister ?? false;
  const refresh = useAction(api => api.refreshSources());
  return (
    <>
      <Section
        title="Sources"
        description="What the ranking is built from. A source that is down keeps its last data, so that nobody's risk drops."
        actions={
          mayAdminister && (
            <Button
              variant="secondary"
              iconStart={<RefreshIcon fontSize="small" />}
              isPending={refresh.isPending}
              onPress={() => refresh.run()}
            >
              Refresh now
            </Button>
          )
        }
      >
        <FailureAlert
          title="Could not refresh the sources"
          error={refresh.error}
        />
        <Loaded query={query} what="the sources">
          {({ items }) => (
            <SourceTable sources={items} mayRemove={mayAdminister} />
          )}
        </Loaded>
        <Hint>
          Live sources are added under <code>chaos.traces</code> and{' '}
          <code>chaos.incidents</code> in the portal's configuration.
          {safety &&
            !mayAdminister &&
            ' To refresh them now, or to upload a file, ask an administrator.'}
        </Hint>
      </Section>
      {mayAdminister && <UploadCard sources={query.data?.items ?? []} />}
    </>
  );
}
