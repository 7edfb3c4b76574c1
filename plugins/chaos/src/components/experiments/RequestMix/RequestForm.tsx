import {
  Button,
  NumberField,
  Select,
  TextAreaField,
  TextField,
} from '@backstage/ui';
import {
  LoadChoices,
  REQUEST_METHODS,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useTranslate } from '../../../translations';
import { Hint, Stack, Wrap } from '../../common';
import { FileButton } from './FileButton';
import { Receiver } from './Receiver';
import { TakeFields } from './TakeFields';

const hasBody = ({ method }: WorkloadRequest): boolean =>
  method !== 'GET' && method !== 'HEAD';

/** Without what the form no longer shows. */
function finished(request: WorkloadRequest): WorkloadRequest {
  const {
    take = {},
    journey,
    body,
    protos,
    method,
    expectedBody = {},
  } = request;
  const named = Object.entries(take).filter(([name]) => name);
  return {
    ...request,
    body: hasBody(request) ? body : undefined,
    protos: method === 'GRPC' ? protos : undefined,
    take: journey && named.length > 0 ? Object.fromEntries(named) : undefined,
    expectedBody: Object.values(expectedBody).some(Boolean)
      ? expectedBody
      : undefined,
  };
}

/** Edits one request. It keeps the fields that it does not show. */
export function RequestForm(props: {
  request: WorkloadRequest;
  choices: LoadChoices;
  onSave(request: WorkloadRequest): void;
  onCancel(): void;
}): JSX.Element {
  const t = useTranslate();
  const [request, setRequest] = useState(props.request);
  const change = (part: Partial<WorkloadRequest>): void =>
    setRequest(old => ({ ...old, ...part }));
  const isGrpc = request.method === 'GRPC';
  const methods = REQUEST_METHODS.filter(
    method =>
      props.choices.allowWrites || ['GET', 'HEAD', 'GRPC'].includes(method),
  );
  return (
    <div role="group" aria-label={t('experiments.requestForm.request')}>
      <Stack gap="3">
        <Wrap gap="3" align="end">
          <Receiver value={request} choices={props.choices} onChange={change} />
          <Select
            label={t('experiments.requestForm.method')}
            options={methods.map(id => ({
              id,
              label: id === 'GRPC' ? t('experiments.requestForm.grpc') : id,
            }))}
            value={request.method}
            onChange={key =>
              change({ method: key as WorkloadRequest['method'] })
            }
            style={{ flex: '0 0 110px' }}
          />
          <TextField
            label={t('experiments.requestForm.path')}
            placeholder={
              isGrpc
                ? t('experiments.requestForm.grpcPathExample')
                : t('experiments.requestForm.pathExample')
            }
            value={request.path}
            onChange={path => change({ path })}
            style={{ flex: '1 1 240px' }}
          />
          <NumberField
            label={t('experiments.requestForm.weight')}
            value={request.weight}
            maxValue={1000}
            onChange={weight => weight > 0 && change({ weight })}
            style={{ flex: '0 0 90px' }}
          />
        </Wrap>
        {hasBody(request) && !request.form && (
          <TextAreaField
            label={
              isGrpc
                ? t('experiments.requestForm.messageAsJson')
                : t('experiments.requestForm.body')
            }
            value={request.body ?? ''}
            onChange={body => change({ body: body || undefined })}
          />
        )}
        {isGrpc && (
          <Wrap gap="3">
            <FileButton
              label={t('experiments.requestForm.chooseProtoFiles')}
              isMultiple
              onChoose={async files =>
                change({
                  protos: await Promise.all(files.map(file => file.text())),
                })
              }
            />
            <Hint>
              {request.protos
                ? t('experiments.requestForm.itsTypesComeFromFiles', {
                    count: request.protos.length,
                  })
                : t('experiments.requestForm.withoutThem')}
            </Hint>
          </Wrap>
        )}
        <Wrap gap="3" align="end">
          <TextField
            label={t('experiments.requestForm.replyMustContain')}
            value={request.expectedBody?.contains ?? ''}
            onChange={text =>
              change({
                expectedBody: {
                  ...request.expectedBody,
                  contains: text || undefined,
                },
              })
            }
            style={{ flex: '0 0 180px' }}
          />
          <TextField
            label={t('experiments.requestForm.journey')}
            value={request.journey ?? ''}
            onChange={journey => change({ journey: journey || undefined })}
            style={{ flex: '0 0 180px' }}
          />
          {request.journey && (
            <TakeFields
              value={request.take ?? {}}
              onChange={take => change({ take })}
            />
          )}
        </Wrap>
        <Hint>
          {t('experiments.requestForm.oneUserSendsRequests', {
            example: '{{name}}',
          })}
        </Hint>
        <Wrap>
          <Button
            variant="secondary"
            onPress={() => props.onSave(finished(request))}
          >
            {t('experiments.requestForm.saveRequest')}
          </Button>
          <Button variant="tertiary" onPress={props.onCancel}>
            {t('experiments.requestForm.discard')}
          </Button>
        </Wrap>
      </Stack>
    </div>
  );
}
