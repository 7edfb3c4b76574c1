import { Alert, Button, Flex, Text } from '@backstage/ui';
import {
  IncidentHints,
  SourceStatus,
  UPLOAD_KINDS,
  UploadKind,
} from '@faultline/plugin-chaos-common';
import UploadIcon from '@material-ui/icons/Publish';
import { ChangeEvent, useRef, useState } from 'react';
import {
  Bar,
  FailureAlert,
  Hint,
  Section,
  Segments,
  Sentences,
  Wrap,
} from '../../common';
import { KIND_LABELS } from '../kinds';
import { IncidentHintFields } from './IncidentHintFields';
import { UploadState, useUpload } from './useUpload';

const FORMATS: Record<UploadKind, string> = {
  traces:
    'Jaeger JSON, OTLP (JSON or protobuf) or Zipkin v2: plain, gzip or zstd.',
  async: 'AsyncAPI 2 or 3, a Kafka topic export, or async-deps.yaml.',
  incidents:
    "CSV with a time, a service and a severity in each row, such as PagerDuty's, Jira's or ServiceNow's export.",
};

const SHOWN_WARNINGS = 3;

function Imported({
  source: { name, summary, warnings },
}: {
  source: SourceStatus;
}): JSX.Element {
  const more = warnings.length - SHOWN_WARNINGS;
  const shown = [
    ...warnings.slice(0, SHOWN_WARNINGS),
    ...(more > 0 ? [`The table above lists ${more} more.`] : []),
  ];
  return (
    <Alert
      role="status"
      icon
      status={warnings.length > 0 ? 'warning' : 'success'}
      title={`${name} was imported: ${summary}`}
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
  if (!current) return null;
  const { kind, name, share, cancel } = current;
  if (error)
    return <FailureAlert title={`${name} was not imported`} error={error} />;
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

export function UploadCard({
  sources,
}: {
  sources: SourceStatus[];
}): JSX.Element {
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
        <IncidentHintFields hints={hints} onChange={setHints} />
      )}
      <Outcome upload={upload} sources={sources} />
    </Section>
  );
}
