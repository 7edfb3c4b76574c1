import { Flex, Text } from '@backstage/ui';
import { ReactNode, useEffect, useRef } from 'react';
import { useParams } from 'react-router-dom';
import { statusOf } from '../../../api/describeFailure';
import { shortName } from '../../../format/words';
import { useQuery } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import {
  BackLink,
  Empty,
  Loaded,
  Prose,
  ServiceLink,
  Stack,
  Timestamp,
  Wrap,
} from '../../common';
import { Report } from '../Report';
import { ReportActions } from '../ReportActions';
import { StopButton } from '../../safety/StopButton';
import { DrillState } from '../../drills/DrillState';
import { LiveDrill } from '../../drills/LiveDrill';

/** Takes the focus, so that keyboard and screen reader arrive at the drill and not at the page's top. */
function Title({ children }: { children: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <Text
      as="h2"
      ref={heading}
      tabIndex={-1}
      variant="title-x-small"
      weight="bold"
      style={{ outline: 'none' }}
    >
      {children}
    </Text>
  );
}

// A finished drill changes only when its cleanup is confirmed late.
function pollInterval(drill?: { stage: string; cleanup: string }): number {
  if (drill?.stage !== 'done') return 1000;
  return drill.cleanup === 'unconfirmed' ? 5000 : 0;
}

/** The drill in the address: live while it runs, and then its report. */
export function DrillView({
  back,
  besideStop,
}: {
  back: { href: string; label: string };
  besideStop?: ReactNode;
}): JSX.Element {
  const t = useTranslate();
  const { drillId = '' } = useParams();
  const query = useQuery('getDrill', [drillId], {
    refreshInterval: pollInterval,
  });
  const backLink = <BackLink {...back} />;

  if (query.error && statusOf(query.error) === 404) {
    return (
      <Empty
        title={t('reports.drillView.thereIsNoSuchDrill')}
        action={backLink}
      >
        {t('reports.drillView.thereIsNoSuchDrillHint')}
      </Empty>
    );
  }
  return (
    <Loaded query={query} what={t('reports.drillView.what')}>
      {drill => (
        <Stack key={drill.id}>
          <Flex justify="between" align="end">
            <Stack gap="1">
              {backLink}
              <Wrap gap="3">
                <Title>{drill.title}</Title>
                <DrillState drill={drill} />
              </Wrap>
              <Text color="secondary">
                {t('reports.drillView.serviceInEnvironment', {
                  service: (
                    <ServiceLink
                      service={drill.service}
                      entityRef={drill.entityRef}
                    />
                  ),
                  environment: drill.environment,
                })}{' '}
                ·{' '}
                {t('reports.drillView.startedBy', {
                  when: <Timestamp at={drill.createdAt} />,
                  startedBy: shortName(drill.startedBy),
                })}
                {drill.reason && (
                  <>
                    {' '}
                    · <Prose>{drill.reason}</Prose>
                  </>
                )}
              </Text>
            </Stack>
            <div style={{ flexShrink: 0 }}>
              {drill.stage === 'done' ? (
                <ReportActions drill={drill} />
              ) : (
                <Flex gap="2" align="start">
                  <StopButton
                    drillId={drill.id}
                    isStopping={drill.stopRequested}
                  />
                  {besideStop}
                </Flex>
              )}
            </div>
          </Flex>
          {drill.stage === 'done' ? (
            <Report drill={drill} />
          ) : (
            <LiveDrill drill={drill} />
          )}
        </Stack>
      )}
    </Loaded>
  );
}
