import { Button, Flex, Text } from '@backstage/ui';
import { FailureDomain, OutageService } from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { ON_DEMAND, useQuery } from '../../../hooks/useQuery';
import {
  DataColumn,
  DataTable,
  Hint,
  Loaded,
  Pill,
  Prose,
  Sentences,
  ServiceLink,
} from '../../common';
import { PreviewDialog } from '../../experiments/PreviewDialog';

const EFFECTS = {
  'pod-failure': 'They stop serving until the end',
  'pod-kill': 'They are killed, and then replaced',
};

const COLUMNS: DataColumn<OutageService>[] = [
  {
    title: 'Service',
    isRowHeader: true,
    width: '18%',
    cell: ({ service, entityRef }) => (
      <ServiceLink service={service} entityRef={entityRef} />
    ),
  },
  {
    title: 'Replicas there',
    width: '28%',
    cell: ({ inside }) => inside.join(', '),
  },
  {
    title: 'Would remain',
    width: 130,
    cell: ({ inside, remaining }) =>
      remaining > 0 ? (
        `${remaining} of ${remaining + inside.length}`
      ) : (
        <Pill tone="danger">None</Pill>
      ),
  },
  {
    title: 'In the drill',
    cell: ({ faultType, spared = '' }) =>
      faultType ? (
        EFFECTS[faultType]
      ) : (
        <>
          <Text>They are left alone</Text>
          <Hint>
            <Prose>{spared}</Prose>
          </Hint>
        </>
      ),
  },
];

export function OutagePlan({
  environment,
  domain,
}: {
  environment: string;
  domain: FailureDomain;
}): JSX.Element {
  const query = useQuery('getOutage', [{ environment, ...domain }], ON_DEMAND);
  const [isPreviewing, setPreviewing] = useState(false);
  const title = `Lose the ${domain.kind} ${domain.name}`;
  return (
    <Loaded query={query} what="the services that run there">
      {({ services, experiment, problems }) => (
        <>
          <DataTable
            label={`Services in the ${domain.kind} ${domain.name}`}
            columns={COLUMNS}
            items={services}
            keyOf={({ service }) => service}
            minWidth={640}
          />
          {problems.length > 0 && <Sentences items={problems} isSmall />}
          <Flex align="center" gap="3">
            <Button
              isDisabled={!experiment}
              onPress={() => setPreviewing(true)}
            >
              Preview the outage
            </Button>
            {!experiment && <Hint>No service there can take part.</Hint>}
          </Flex>
          {experiment && isPreviewing && (
            <PreviewDialog
              title={title}
              experiment={experiment}
              onClose={() => setPreviewing(false)}
            />
          )}
        </>
      )}
    </Loaded>
  );
}
