import { Button, ButtonLink } from '@backstage/ui';
import { Finding } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';
import { FailureAlert, Hint, Wrap } from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';
import { AcceptDialog } from './AcceptDialog';

export function FindingActions({ finding }: { finding: Finding }): JSX.Element {
  const t = useTranslate();
  const { id, drill, status, issueUrl, forbidden } = finding;
  const [dialog, setDialog] = useState<'rerun' | 'accept'>();
  const close = (): void => setDialog(undefined);
  const reopen = useAction(api => api.reopenFinding(id));
  const owners = {
    variant: 'secondary',
    isDisabled: Boolean(forbidden),
  } as const;
  return (
    <>
      <Wrap>
        {drill && (
          <Button {...owners} onPress={() => setDialog('rerun')}>
            {t('findings.findingActions.rerunDrill')}
          </Button>
        )}
        {status === 'open' ? (
          <Button {...owners} onPress={() => setDialog('accept')}>
            {t('findings.findingActions.acceptRisk')}
          </Button>
        ) : (
          <Button
            {...owners}
            isPending={reopen.isPending}
            onPress={() => reopen.run()}
          >
            {t('findings.findingActions.reopen')}
          </Button>
        )}
        {issueUrl && (
          <ButtonLink
            variant="secondary"
            href={issueUrl}
            target="_blank"
            rel="noopener noreferrer"
          >
            {t('findings.findingActions.fileIssue')}
          </ButtonLink>
        )}
      </Wrap>
      {forbidden && <Hint>{forbidden}</Hint>}
      <FailureAlert
        title={t('findings.findingActions.couldNotReopenFinding')}
        error={reopen.error}
      />
      {dialog === 'rerun' && drill && (
        <PreviewDialog
          title={drill.title}
          experiment={drill.experiment}
          onClose={close}
        />
      )}
      {dialog === 'accept' && (
        <AcceptDialog finding={finding} onClose={close} />
      )}
    </>
  );
}
