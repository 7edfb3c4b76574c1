import { Button, ButtonLink } from '@backstage/ui';
import { Finding } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';
import { FailureAlert, Hint, Wrap } from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';
import { FixDialog } from '../FixDialog';
import { AcceptDialog } from './AcceptDialog';

export function FindingActions({ finding }: { finding: Finding }): JSX.Element {
  const t = useTranslate();
  const { id, drill, status, issueUrl, forbidden } = finding;
  const { fixOffer, fixProgress } = finding;
  const { stage = 'closed', rerunBy } = fixProgress ?? {};
  const isUnderWay = stage !== 'closed' && stage !== 'unproven';
  const isRerunDue = (stage === 'deployed' || stage === 'unseen') && !rerunBy;
  // A merged fix may have been reverted, and one that is stuck can be applied by hand.
  const isOffered = fixOffer && stage !== 'open';
  // Only a refusal shows that the backend's credentials may not write.
  const wasRefused = fixProgress?.stage === 'closed';
  const filesIssues =
    fixOffer?.kind === 'issue' && !fixOffer.forbidden && !wasRefused;
  const refusal = forbidden ?? (isOffered && fixOffer.forbidden);
  const [dialog, setDialog] = useState<'fix' | 'rerun' | 'accept'>();
  const close = (): void => setDialog(undefined);
  const reopen = useAction(api => api.reopenFinding(id));
  const owners = {
    variant: 'secondary',
    isDisabled: Boolean(forbidden),
  } as const;
  return (
    <>
      <Wrap>
        {isOffered && (
          <Button
            variant={isUnderWay ? 'secondary' : 'primary'}
            isDisabled={Boolean(fixOffer.forbidden)}
            onPress={() => setDialog('fix')}
          >
            {t(`findings.findingActions.${fixOffer.kind}`)}
          </Button>
        )}
        {drill && (
          <Button
            {...owners}
            variant={isRerunDue ? 'primary' : 'secondary'}
            onPress={() => setDialog('rerun')}
          >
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
        {issueUrl && !filesIssues && (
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
      {drill && !fixOffer && !issueUrl && (
        <Hint>{t('findings.findingActions.noRepository')}</Hint>
      )}
      {refusal && <Hint>{refusal}</Hint>}
      <FailureAlert
        title={t('findings.findingActions.couldNotReopenFinding')}
        error={reopen.error}
      />
      {dialog === 'fix' && fixOffer && (
        <FixDialog findingId={id} offer={fixOffer} onClose={close} />
      )}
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
