import { Button, Checkbox, Select } from '@backstage/ui';
import {
  LoadChoices,
  MixOptions,
  readRecording,
  RecordedMix,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { useEffect, useState } from 'react';
import { useTranslate } from '../../../translations';
import { FailureAlert, Hint, Sentences, Stack, Wrap } from '../../common';
import { FileButton } from './FileButton';
import { Receiver } from './Receiver';

/** Makes a mix of a HAR file or an access log, which never leaves the browser. */
export function RecordingForm(props: {
  choices: LoadChoices;
  onSave(requests: WorkloadRequest[]): void;
  onCancel(): void;
}): JSX.Element {
  const t = useTranslate();
  const { choices } = props;
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState<MixOptions>({
    service: choices.receivers[0],
  });
  const [{ mix, error }, setResult] = useState<{
    mix?: RecordedMix;
    error?: Error;
  }>({});
  const change = (part: Partial<MixOptions>): void =>
    setOptions({ ...options, ...part });
  useEffect(() => {
    let isCurrent = true;
    setResult({});
    if (file)
      readRecording(file, options).then(
        read => isCurrent && setResult({ mix: read }),
        cause => isCurrent && setResult({ error: cause }),
      );
    return () => {
      isCurrent = false;
    };
  }, [file, options]);

  return (
    <div role="group" aria-label={t('experiments.recordingForm.recording')}>
      <Stack gap="3">
        <Wrap gap="3" align="end">
          <FileButton
            label={t('experiments.recordingForm.chooseRecording')}
            onChoose={([chosen]) => {
              setFile(chosen);
              change({ host: undefined });
            }}
          />
          <Receiver value={options} choices={choices} onChange={change} />
          {mix && mix.hosts.length > 1 && (
            <Select
              label={t('experiments.recordingForm.recordedHost')}
              options={mix.hosts.slice(0, 50).map(id => ({ id, label: id }))}
              value={options.host ?? mix.hosts[0]}
              onChange={key => change({ host: String(key) })}
              style={{ flex: '0 0 220px' }}
            />
          )}
        </Wrap>
        {choices.allowWrites && (
          <Checkbox
            isSelected={!!options.allowWrites}
            onChange={allowWrites => change({ allowWrites })}
          >
            {t('experiments.recordingForm.keepRequestsThatWrite')}
          </Checkbox>
        )}
        <FailureAlert
          title={t('experiments.recordingForm.cannotBeUsed', {
            name: file?.name ?? '',
          })}
          error={error}
        />
        <div role="status">
          {mix ? (
            <Sentences items={mix.notes} />
          ) : (
            <Hint>
              {file && !error
                ? t('experiments.recordingForm.reading', { name: file.name })
                : t('experiments.recordingForm.harFileOrAccessLog')}
            </Hint>
          )}
        </div>
        <Wrap>
          {mix && (
            <Button
              variant="secondary"
              onPress={() => props.onSave(mix.requests)}
            >
              {t('experiments.recordingForm.sendItsRoutesInstead', {
                count: mix.requests.length,
              })}
            </Button>
          )}
          <Button variant="tertiary" onPress={props.onCancel}>
            {t('experiments.recordingForm.discard')}
          </Button>
        </Wrap>
      </Stack>
    </div>
  );
}
