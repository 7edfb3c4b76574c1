import { Button, Checkbox, Select } from '@backstage/ui';
import {
  LoadChoices,
  mixSchema,
  Workload,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { Translate, useTranslate } from '../../../translations';
import { FailureAlert, Fold, Stack, Wrap } from '../../common';
import { RecordingForm } from './RecordingForm';
import { RequestForm } from './RequestForm';
import { RequestTable } from './RequestTable';

function titleOf(t: Translate, requests: WorkloadRequest[]): string {
  if (requests.length === 0) return t('experiments.requestMix.requestsNoneSo');
  const [{ script }] = requests;
  return script
    ? t('experiments.requestMix.requestsK6Script', { script })
    : t('experiments.requestMix.requestsRoutes', { count: requests.length });
}

function withRequests(
  workload: Workload,
  requests: WorkloadRequest[],
  { profile, rps }: LoadChoices,
): Workload {
  if (requests.length === 0) return { profile: 'existing', rps: 0, requests };
  return workload.profile === 'existing'
    ? { profile, rps, requests }
    : { ...workload, requests };
}

/** The requests that a drill sends, and the ways to change them. */
export function RequestMix({
  workload,
  choices,
  onChange,
}: {
  workload: Workload;
  choices: LoadChoices;
  onChange(workload: Workload): void;
}): JSX.Element {
  const t = useTranslate();
  const requests = workload.profile === 'existing' ? [] : workload.requests;
  const script = requests.find(request => request.script);
  const own = script ? [] : requests;
  const [open, setOpen] = useState<number | 'recording'>();
  const [problem, setProblem] = useState<Error>();
  function show(form: typeof open): void {
    setOpen(form);
    setProblem(undefined);
  }
  function save(changed: Partial<WorkloadRequest>[]): void {
    const { data, error } = mixSchema.safeParse(changed);
    if (error) {
      const [
        {
          path: [index, field],
          message,
        },
      ] = error.issues;
      const place =
        index === undefined
          ? t('experiments.requestMix.list')
          : t('experiments.requestMix.request', { index: Number(index) + 1 });
      setProblem(
        new Error(`${[place, field].filter(Boolean).join(', ')}: ${message}.`),
      );
      return;
    }
    show(undefined);
    onChange(withRequests(workload, data, choices));
  }
  const {
    service = choices.receivers[0],
    headerSet,
    journey,
    weight = 1,
  } = own.at(-1) ?? {};
  const scripts = choices.k6Scripts.flatMap(({ name, services }) =>
    services.map(id => ({
      id: `${name} ${id}`,
      label: t('experiments.requestMix.nameToId', { name, id }),
      request: { script: name, service: id, path: '/' },
    })),
  );

  return (
    <Fold title={titleOf(t, requests)}>
      <Stack gap="3">
        {requests.length > 0 && (
          <RequestTable
            requests={requests}
            onEdit={show}
            onRemove={index =>
              save(requests.filter((_, each) => each !== index))
            }
          />
        )}
        {script && choices.allowWrites && (
          <Checkbox
            isSelected={!!script.writes}
            onChange={writes => save([{ ...script, writes }])}
          >
            {t('experiments.requestMix.scriptMayWrite')}
          </Checkbox>
        )}
        <FailureAlert
          title={t('experiments.requestMix.requestsWereNotChanged')}
          error={problem}
        />
        {typeof open === 'number' && (
          <RequestForm
            key={open}
            request={
              own[open] ?? {
                service,
                headerSet,
                journey,
                method: 'GET',
                path: '',
                weight,
              }
            }
            choices={choices}
            onSave={request =>
              save([...own.slice(0, open), request, ...own.slice(open + 1)])
            }
            onCancel={() => show(undefined)}
          />
        )}
        {open === 'recording' && (
          <RecordingForm
            choices={choices}
            onSave={save}
            onCancel={() => show(undefined)}
          />
        )}
        {open === undefined && (
          <Wrap>
            <Button variant="secondary" onPress={() => show(own.length)}>
              {t('experiments.requestMix.addRequest')}
            </Button>
            <Button variant="secondary" onPress={() => show('recording')}>
              {t('experiments.requestMix.useHarFile')}
            </Button>
            {scripts.length > 0 && (
              <Select
                aria-label={t('experiments.requestMix.useK6Script')}
                placeholder={t('experiments.requestMix.useK6ScriptPlaceholder')}
                options={scripts.map(({ id, label }) => ({ id, label }))}
                value={null}
                onChange={key =>
                  save(
                    scripts
                      .filter(({ id }) => id === key)
                      .map(({ request }) => request),
                  )
                }
                style={{ flex: '0 0 240px' }}
              />
            )}
          </Wrap>
        )}
      </Stack>
    </Fold>
  );
}
