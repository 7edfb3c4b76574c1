import {
  Alert,
  Button,
  Checkbox,
  Dialog,
  DialogBody,
  DialogFooter,
  DialogHeader,
  Flex,
  Link,
  Text,
} from '@backstage/ui';
import { FixOffer, FixProposal } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useAction } from '../../../hooks/useAction';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { Code, FailureAlert, Fold, Loaded, Stack } from '../../common';
import { Patch } from './Patch';

function Proposal({ proposal }: { proposal: FixProposal }): JSX.Element {
  const t = useTranslate();
  const { base, patch, body, repository: url } = proposal;
  const repository = (
    <Link href={url} target="_blank" rel="noopener noreferrer">
      {url.replace(/^\w+:\/\//, '')}
    </Link>
  );
  const text = <Code text={body} name={t('findings.fixDialog.itsText')} />;
  return patch ? (
    <>
      <Text>
        {t('findings.fixDialog.pullRequestTo', { repository, branch: base })}
      </Text>
      <Patch text={patch} />
      <Fold title={t('findings.fixDialog.description')}>{text}</Fold>
    </>
  ) : (
    <>
      <Text>{t('findings.fixDialog.issueIn', { repository })}</Text>
      {text}
    </>
  );
}

/** Shows a fix as it would be opened. What is opened is what is on screen, or nothing. */
export function FixDialog({
  findingId,
  offer,
  onClose,
}: {
  findingId: string;
  offer: FixOffer;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  const query = useQuery('getFixPreview', [findingId], {
    ...ON_DEMAND,
    revalidateOnReconnect: false,
    shouldRetryOnError: false,
  });
  const [rerun, setRerun] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const { data } = query;
  const proposal = data && 'digest' in data ? data : undefined;
  const open = useAction(async api => {
    const opened = await api.openFix(findingId, {
      digest: proposal!.digest,
      rerun: rerun && proposal!.canRerun,
    });
    if ('reason' in opened) setRefusal(opened.reason);
    else onClose();
  });
  return (
    <Dialog isOpen onOpenChange={onClose} width={760}>
      <DialogHeader>{offer.title}</DialogHeader>
      <DialogBody>
        <Stack>
          <Loaded query={query} what={t('findings.fixDialog.what')}>
            {preview =>
              'reason' in preview ? (
                <>
                  <Alert
                    icon
                    status="info"
                    title={t('findings.fixDialog.byHand')}
                    description={preview.reason}
                  />
                  {preview.patch && <Patch text={preview.patch} />}
                </>
              ) : (
                <Proposal proposal={preview} />
              )
            }
          </Loaded>
          {proposal?.canRerun && (
            <Checkbox isSelected={rerun} onChange={setRerun}>
              {t('findings.fixSteps.rerunByItself')}
            </Checkbox>
          )}
        </Stack>
      </DialogBody>
      <DialogFooter>
        <Flex direction="column" gap="2" grow>
          {proposal && refusal && (
            <Alert
              role="alert"
              icon
              status="warning"
              title={t('findings.fixDialog.nothingOpened')}
              description={refusal}
            />
          )}
          <FailureAlert
            title={t('findings.fixDialog.couldNotOpen')}
            error={open.error}
          />
          <Flex justify="end" gap="2">
            <Button variant="secondary" onPress={onClose}>
              {t('findings.fixDialog.close')}
            </Button>
            {proposal && (
              <Button
                // The diff may be about to change under the pointer.
                isDisabled={query.isValidating && !open.isPending}
                isPending={open.isPending}
                onPress={() => open.run()}
              >
                {t(`findings.fixDialog.open.${proposal.kind}`)}
              </Button>
            )}
          </Flex>
        </Flex>
      </DialogFooter>
    </Dialog>
  );
}
