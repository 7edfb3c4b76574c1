import { Button } from '@backstage/ui';
import RefreshIcon from '@material-ui/icons/Refresh';
import { useAction } from '../../../hooks/useAction';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { FailureAlert, Hint, Loaded, Section } from '../../common';
import { UploadCard } from '../UploadCard';
import { SourceTable } from './SourceTable';

export function SourcesTab(): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getSources', [], WATCH);
  const safety = useQuery('getSafety', []).data;
  const mayAdminister = safety?.mayAdminister ?? false;
  const refresh = useAction(api => api.refreshSources());
  return (
    <>
      <Section
        title={t('topology.sourcesTab.sources')}
        description={t('topology.sourcesTab.description')}
        actions={
          mayAdminister && (
            <Button
              variant="secondary"
              iconStart={<RefreshIcon fontSize="small" />}
              isPending={refresh.isPending}
              onPress={() => refresh.run()}
            >
              {t('topology.sourcesTab.refreshNow')}
            </Button>
          )
        }
      >
        <FailureAlert
          title={t('topology.sourcesTab.couldNotRefreshSources')}
          error={refresh.error}
        />
        <Loaded query={query} what={t('topology.sourcesTab.what')}>
          {({ items }) => (
            <SourceTable sources={items} mayRemove={mayAdminister} />
          )}
        </Loaded>
        <Hint>
          {t('topology.sourcesTab.liveSourcesAreAdded', {
            traces: <code>chaos.traces</code>,
            incidents: <code>chaos.incidents</code>,
          })}
          {safety &&
            !mayAdminister &&
            ` ${t('topology.sourcesTab.toRefreshThemNow')}`}
        </Hint>
      </Section>
      {mayAdminister && <UploadCard sources={query.data?.items ?? []} />}
    </>
  );
}
