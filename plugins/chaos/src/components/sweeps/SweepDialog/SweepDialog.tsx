import { Checkbox, Text } from '@backstage/ui';
import { Experiment, SweepFault } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { formatSeconds } from '../../../format/numbers';
import { countOf, toLabel } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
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
      title={`Sweep the calls behind ${target.service}?`}
      label="Start sweep"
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
          `It sends up to ${workload.rps} marked requests a second in ${
            blastRadius.environment
          }, for at most ${formatSeconds(
            fault.durationSeconds,
          )}. Only their calls are faulted, and anyone can stop it.`}
      </Text>
      <Topic title="What it tries">
        <Text>
          {fault.faults.map(toLabel).join(', ')}: on each call of{' '}
          {fault.callers.join(', ')}, and then on up to {fault.maxSetSize}{' '}
          together.
        </Text>
        <Checkbox
          isSelected={fault.loseWriteReplies}
          onChange={loseWriteReplies =>
            setFault({ ...fault, loseWriteReplies })
          }
        >
          Also let writes take effect and then lose their reply
        </Checkbox>
        <Fold title={countOf(workload.requests.length, 'route')}>
          <Sentences
            isSmall
            items={workload.requests.map(
              ({ method, service, path }) => `${method} ${path} at ${service}`,
            )}
          />
        </Fold>
      </Topic>
      <Loaded query={query} what="the preview">
        {({ checks, guards, notes, alerts, waitsFor }) => (
          <>
            {failed.length > 0 ? (
              <CheckList checks={failed} />
            ) : (
              <Fold title={`All ${checks.length} checks passed`}>
                <CheckList checks={checks} />
              </Fold>
            )}
            <Topic title="What will stop it">
              <Sentences items={guards} isSmall />
            </Topic>
            <Topic title="Good to know">
              <Sentences
                isSmall
                items={[
                  ...notes,
                  ...waitsFor.map(({ title }) => `It waits for "${title}".`),
                  alerts
                    ? "Marked failures count in the services' metrics, so their alerts are silenced meanwhile, where they can be."
                    : "Marked failures count in the services' metrics, and may set off alerts.",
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
