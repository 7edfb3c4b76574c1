import { Button, Flex } from '@backstage/ui';
import { DrillReport } from '@faultline/plugin-chaos-common';
import DownloadIcon from '@material-ui/icons/GetApp';
import ReplayIcon from '@material-ui/icons/Replay';
import { useState } from 'react';
import { download } from '../../../format/download';
import { useAction } from '../../../hooks/useAction';
import { useResilience } from '../../../hooks/useResilience';
import { useTranslate } from '../../../translations';
import { FailureAlert } from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';

function RerunDialog({
  drill: { title, experiment, entityRef },
  onClose,
}: {
  drill: DrillReport;
  onClose(): void;
}): JSX.Element {
  const forbidden = useResilience(entityRef).data?.forbidden;
  return (
    <PreviewDialog
      title={title}
      experiment={experiment}
      forbidden={forbidden}
      onClose={onClose}
    />
  );
}

export function ReportActions({ drill }: { drill: DrillReport }): JSX.Element {
  const t = useTranslate();
  const [isPreviewing, setPreviewing] = useState(false);
  const name = `drill-${drill.id}`;
  const markdown = useAction(async api =>
    download(`${name}.md`, await api.getMarkdownReport(drill.id)),
  );
  const file = useAction(async api => {
    const { fileName, text } = await api.getExperimentFile(drill.id);
    download(fileName, text);
  });
  return (
    <Flex direction="column" align="end" gap="2">
      <Flex gap="2">
        <Button
          variant="secondary"
          aria-label={t('reports.reportActions.downloadJson')}
          iconStart={<DownloadIcon fontSize="small" />}
          onPress={() =>
            download(`${name}.json`, JSON.stringify(drill, null, 2))
          }
        >
          {t('common.formats.json')}
        </Button>
        <Button
          variant="secondary"
          aria-label={t('reports.reportActions.downloadMarkdown')}
          iconStart={<DownloadIcon fontSize="small" />}
          isPending={markdown.isPending}
          onPress={() => markdown.run()}
        >
          {t('common.formats.markdown')}
        </Button>
        <Button
          variant="secondary"
          iconStart={<DownloadIcon fontSize="small" />}
          isPending={file.isPending}
          onPress={() => file.run()}
        >
          {t('reports.reportActions.experimentFile')}
        </Button>
        <Button
          iconStart={<ReplayIcon fontSize="small" />}
          onPress={() => setPreviewing(true)}
        >
          {t('reports.reportActions.runAgain')}
        </Button>
      </Flex>
      <FailureAlert
        title={t('reports.reportActions.couldNotExportReport')}
        error={markdown.error ?? file.error}
      />
      {isPreviewing && (
        <RerunDialog drill={drill} onClose={() => setPreviewing(false)} />
      )}
    </Flex>
  );
}
