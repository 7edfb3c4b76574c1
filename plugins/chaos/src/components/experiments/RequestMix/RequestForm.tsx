import { Button, NumberField, Select, TextAreaField, TextField } from '@backstage/ui';
import { LoadChoices, REQUEST_METHODS, WorkloadRequest } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { countOf } from '../../../format/words';
import { Hint, Stack, Wrap } from '../../common';
import { FileButton } from './FileButton';
import { Receiver } from './Receiver';
import { TakeFields } from './TakeFields';

const hasBody = ({ method }: WorkloadRequest): boolean => method !== 'GET' && method !== 'HEAD';

/** Without what the form no longer shows. */
function finished(request: WorkloadRequest): WorkloadRequest {
  const { take = {}, journey, body, protos, method, expectedBody = {} } = request;
  const named = Object.entries(take).filter(([name]) => name);
  return {
    ...request,
    body: hasBody(request) ? body : undefined,
    protos: method === 'GRPC' ? protos : undefined,
    take: journey && named.length > 0 ? Object.fromEntries(named) : undefined,
    expectedBody: Object.values(expectedBody).some(Boolean) ? expectedBody : undefined,
  };
}

/** Edits one request. It keeps the fields that it does not show. */
export function RequestForm(props: {
  request: WorkloadRequest;
  choices: LoadChoices;
  onSave(request: WorkloadRequest): void;
  onCancel(): void;
}): JSX.Element {
  const [request, setRequest] = useState(props.request);
  const change = (part: Partial<WorkloadRequest>): void => setRequest(old => ({ ...old, ...part }));
  const isGrpc = request.method === 'GRPC';
  const methods = REQUEST_METHODS.filter(
    method => props.choices.allowWrites || ['GET', 'HEAD', 'GRPC'].includes(method),
  );
  return (
    <div role="group" aria-label="Request">
      <Stack gap="3">
        <Wrap gap="3" align="end">
          <Receiver value={request} choices={props.choices} onChange={change} />
          <Select
            label="Method"
            options={methods.map(id => ({ id, label: id === 'GRPC' ? 'gRPC' : id }))}
            value={request.method}
            onChange={key => change({ method: key as WorkloadRequest['method'] })}
            style={{ flex: '0 0 110px' }}
          />
          <TextField
            label="Path"
            placeholder={isGrpc ? '/shop.Stock/GetItem' : '/cart'}
            value={request.path}
            onChange={path => change({ path })}
            style={{ flex: '1 1 240px' }}
          />
          <NumberField
            label="Weight"
            value={request.weight}
            maxValue={1000}
            onChange={weight => weight > 0 && change({ weight })}
            style={{ flex: '0 0 90px' }}
          />
        </Wrap>
        {hasBody(request) && !request.form && (
          <TextAreaField
            label={isGrpc ? 'Message, as JSON' : 'Body'}
            value={request.body ?? ''}
            onChange={body => change({ body: body || undefined })}
          />
        )}
        {isGrpc && (
          <Wrap gap="3">
            <FileButton
              label="Choose .proto files"
              isMultiple
              onChoose={async files => change({ protos: await Promise.all(files.map(file => file.text())) })}
            />
            <Hint>
              {request.protos
                ? `Its types come from ${countOf(request.protos.length, 'file')}.`
                : "Without them, its types come from the server's reflection."}
            </Hint>
          </Wrap>
        )}
        <Wrap gap="3" align="end">
          <TextField
            label="The reply must contain"
            value={request.expectedBody?.contains ?? ''}
            onChange={text => change({ expectedBody: { ...request.expectedBody, contains: text || undefined } })}
            style={{ flex: '0 0 180px' }}
          />
          <TextField
            label="Journey"
            value={request.journey ?? ''}
            onChange={journey => change({ journey: journey || undefined })}
            style={{ flex: '0 0 180px' }}
          />
          {request.journey && <TakeFields value={request.take ?? {}} onChange={take => change({ take })} />}
        </Wrap>
        <Hint>
          {'One user sends the requests of a journey in order, with its cookies. Later steps write a taken value as {{name}}.'}
        </Hint>
        <Wrap>
          <Button variant="secondary" onPress={() => props.onSave(finished(request))}>
            Save request
          </Button>
          <Button variant="tertiary" onPress={props.onCancel}>
            Discard
          </Button>
        </Wrap>
      </Stack>
    </div>
  );
}
