import { Alert, Button, Flex, Text } from '@backstage/ui';
import {
  TimeHints,
  UPLOAD_KINDS,
  UploadKind,
} from '@faultline/plugin-chaos-common';
import UploadIcon from '@material-ui/icons/Publish';
import { ChangeEvent, useRef, useState } from 'react';
import { Bar, FailureAlert, Hint, Section, Segments, Wrap } from '../../common';
import { KIND_LABELS } from '../kinds';
import { TimeHintFields } from './TimeHintFields';
import { UploadState, useUpload } from './useUpload';

const FORMATS: Record<UploadKind, string> = {
  traces: 'Jaeger JSON, OTLP (JSON or protobuf) or Zipkin v2, gzipped or not.',
  async: 'AsyncAPI 2 or 3, a Kafka topic export, or async-deps.yaml.',
  incidents:
    'CSV with one incident a row: its time, service, type and severity.',
};

function Outcome({
  upload: { current, error, isPending },
}: {
  upload: UploadState;
}): JSX.Element | null {
  if (!current) return null;
  const { name, share, cancel } = current;
  if (error)
    return <FailureAlert title={`${name} was not imported`} error={error} />;
  if (!isPending)
    return (
      <Alert
        role="status"
        icon
        status="success"
        title={`${name} was imported, and the ranking now uses it`}
      />
    );
  const percent = Math.floor(100 * share);
  return (
    <Flex align="center">
      <Flex
        direction="column"
        gap="1"
        grow
        role="progressbar"
        aria-label={`Upload of ${name}`}
        aria-valuenow={percent}
      >
        <Text>
          {share < 1 ? `Sending ${name}: ${percent}%` : `Reading ${name}…`}
        </Text>
        <Bar share={share} tone="info" />
      </Flex>
      {share < 1 && (
        <Button variant="secondary" onPress={cancel}>
          Cancel
        </Button>
      )}
    </Flex>
  );
}

export function UploadCard(): JSX.Element {
  const [kind, setKind] = useState<UploadKind>('traces');
  const [hints, setHints] = useState<TimeHints>({});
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
      title="Upload a file"
      description="A file with the same name replaces the earlier one. A file that cannot be read changes nothing."
    >
      <Wrap gap="3">
        <Segments<UploadKind>
          label="Kind of file"
          options={UPLOAD_KINDS.map(id => ({ id, label: KIND_LABELS[id] }))}
          value={kind}
          onChange={setKind}
        />
        <Button
          iconStart={<UploadIcon fontSize="small" />}
          isDisabled={upload.isPending}
          onPress={() => input.current?.click()}
        >
          Choose file
        </Button>
        <Hint>{FORMATS[kind]}</Hint>
        <input ref={input} type="file" hidden onChange={send} />
      </Wrap>
      {kind === 'incidents' && (
        <TimeHintFields hints={hints} onChange={setHints} />
      )}
      <Outcome upload={upload} />
    </Section>
  );
}
