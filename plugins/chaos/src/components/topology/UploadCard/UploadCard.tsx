import { Alert, Button, Flex, Text } from '@backstage/ui';
import {
  IncidentHints,
  SourceStatus,
  UPLOAD_KINDS,
  UploadKind,
} from '@faultline/plugin-chaos-common';
import UploadIcon from '@material-ui/icons/Publish';
import { ChangeEvent, useRef, useState } from 'react';
import { useTranslate } from '../../../translations';
import {
  Bar,
  FailureAlert,
  Hint,
  Section,
  Segments,
  Sentences,
  Wrap,
} from '../../common';
import { IncidentHintFields } from './IncidentHintFields';
import { UploadState, useUpload } from './useUpload';

const SHOWN_WARNINGS = 3;

function Imported({
  source: { name, summary, warnings },
}: {
  source: SourceStatus;
}): JSX.Element {
  const t = useTranslate();
  const more = warnings.length - SHOWN_WARNINGS;
  const shown = [
    ...warnings.slice(0, SHOWN_WARNINGS),
    ...(more > 0
      ? [t('topology.uploadCard.tableAboveListsMore', { more })]
      : []),
  ];
  return (
    <Alert
      role="status"
      icon
      status={warnings.length > 0 ? 'warning' : 'success'}
      title={t('topology.uploadCard.wasImported', { name, summary })}
      description={shown.length > 0 && <Sentences isSmall items={shown} />}
    />
  );
}

function Outcome({
  upload: { current, error, isPending },
  sources,
}: {
  upload: UploadState;
  sources: SourceStatus[];
}): JSX.Element | null {
  const t = useTranslate();
  if (!current) return null;
  const { kind, name, share, cancel } = current;
  if (error)
    return (
      <FailureAlert
        title={t('topology.uploadCard.wasNotImported', { name })}
        error={error}
      />
    );
  if (!isPending) {
    // Told from the list, so that it follows the other sources, and goes with the file.
    const source = sources.find(
      each =>
        each.type === 'upload' && each.kind === kind && each.name === name,
    );
    return source ? <Imported source={source} /> : null;
  }
  const percent = Math.floor(100 * share);
  return (
    <Flex align="center">
      <Flex
        direction="column"
        gap="1"
        grow
        role="progressbar"
        aria-label={t('topology.uploadCard.uploadOf', { name })}
        aria-valuenow={percent}
      >
        <Text>
          {share < 1
            ? t('topology.uploadCard.sending', { name, percent })
            : t('topology.uploadCard.reading', { name })}
        </Text>
        <Bar share={share} tone="info" />
      </Flex>
      {share < 1 && (
        <Button variant="secondary" onPress={cancel}>
          {t('topology.uploadCard.cancel')}
        </Button>
      )}
    </Flex>
  );
}

export function UploadCard({
  sources,
}: {
  sources: SourceStatus[];
}): JSX.Element {
  const t = useTranslate();
  const [kind, setKind] = useState<UploadKind>('traces');
  const [hints, setHints] = useState<IncidentHints>({});
  const input = useRef<HTMLInputElement>(null);
  const upload = useUpload();

  function send({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length)
      upload.run({ kind, file: target.files[0], hints });
    // Otherwise choosing the same file again, after correcting it, would do nothing.
    target.value = '';
  }

  return (
    <Section
      title={t('topology.uploadCard.uploadFile')}
      description={t('topology.uploadCard.description')}
    >
      <Wrap gap="3">
        <Segments<UploadKind>
          label={t('topology.uploadCard.kindOfFile')}
          options={UPLOAD_KINDS.map(id => ({
            id,
            label: t(`labels.sourceKind.${id}`),
          }))}
          value={kind}
          onChange={setKind}
        />
        <Button
          iconStart={<UploadIcon fontSize="small" />}
          isDisabled={upload.isPending}
          onPress={() => input.current?.click()}
        >
          {t('topology.uploadCard.chooseFile')}
        </Button>
        <Hint>{t(`topology.uploadCard.formats.${kind}`)}</Hint>
        <input ref={input} type="file" hidden onChange={send} />
      </Wrap>
      {kind === 'incidents' && (
        <IncidentHintFields hints={hints} onChange={setHints} />
      )}
      <Outcome upload={upload} sources={sources} />
    </Section>
  );
}
