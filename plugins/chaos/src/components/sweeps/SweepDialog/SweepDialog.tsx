import { Checkbox, Text } from '@backstage/ui';
import { Experiment, SweepFault } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { formatSeconds } from '../../../format/numbers';
import { useDrillPath } from '../../../hooks/useBasePath';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import {
  CheckList,
  Fold,
  FormDialog,
  Loaded,
  Sentences,
  Topic,
} from '../../common';

/** Says what a sweep would do, and starts it. */
export function SweepDialog({
  experiment: offered,
  forbidden,
  onClose,
}: {
  experiment: Experiment;
  forbidden?: string;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  const navigate = useNavigate();
  const drillPath = useDrillPath();
  const [fault, setFault] = useState(offered.fault as SweepFault);
  const experiment = { ...offered, fault };
  const { target, workload, blastRadius } = experiment;
  const query = useQuery('getPreview', [{ experiment }], {
    ...ON_DEMAND,
    keepPreviousData: true,
  });
  const failed = query.data?.checks.filter(check => !check.passed) ?? [];
  return (
    <FormDialog
      title={t('sweeps.sweepDialog.sweepCallsBehind', {
        service: target.service,
      })}
      label={t('sweeps.sweepDialog.startSweep')}
      width={760}
      isDisabled={!query.data || failed.length > 0 || !!forbidden}
      perform={async api => {
        const { id } = await api.startDrill({ experiment }, {});
        navigate(drillPath(id));
      }}
      onClose={onClose}
    >
      <Text>
        {forbidden ??
          t('sweeps.sweepDialog.itSendsUp', {
            rps: workload.rps,
            environment: blastRadius.environment,
            durationSeconds: formatSeconds(fault.durationSeconds),
          })}
      </Text>
      <Topic title={t('sweeps.sweepDialog.whatItTries')}>
        <Text>
          {t('sweeps.sweepDialog.onEachCall', {
            faults: fault.faults
              .map(kind => t(`labels.callFault.${kind}`))
              .join(', '),
            callers: fault.callers.join(', '),
            maxSetSize: fault.maxSetSize,
          })}
        </Text>
        <Checkbox
          isSelected={fault.loseWriteReplies}
          onChange={loseWriteReplies =>
            setFault({ ...fault, loseWriteReplies })
          }
        >
          {t('sweeps.sweepDialog.alsoLetWritesTake')}
        </Checkbox>
        <Fold
          title={t('common.counts.route', { count: workload.requests.length })}
        >
          <Sentences
            isSmall
            items={workload.requests.map(({ method, service, path }) =>
              t('sweeps.sweepDialog.methodPathAtService', {
                method,
                path,
                service,
              }),
            )}
          />
        </Fold>
      </Topic>
      <Loaded query={query} what={t('sweeps.sweepDialog.what')}>
        {({ checks, guards, notes, alerts, waitsFor }) => (
          <>
            {failed.length > 0 ? (
              <CheckList checks={failed} />
            ) : (
              <Fold
                title={t('sweeps.sweepDialog.allChecksPassed', {
                  count: checks.length,
                })}
              >
                <CheckList checks={checks} />
              </Fold>
            )}
            <Topic title={t('sweeps.sweepDialog.whatWillStopIt')}>
              <Sentences items={guards} isSmall />
            </Topic>
            <Topic title={t('sweeps.sweepDialog.goodToKnow')}>
              <Sentences
                isSmall
                items={[
                  ...notes,
                  ...waitsFor.map(({ title }) =>
                    t('sweeps.sweepDialog.itWaitsFor', { title }),
                  ),
                  alerts
                    ? t('sweeps.sweepDialog.markedFailuresCount')
                    : t('sweeps.sweepDialog.markedFailuresCountMaySet'),
                  ...(alerts?.doubts ?? []),
                ]}
              />
            </Topic>
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
