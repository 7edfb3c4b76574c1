import { Alert, Button, Flex, Grid, Text } from '@backstage/ui';
import {
  DrillPreview,
  FaultManifest,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import DownloadIcon from '@material-ui/icons/GetApp';
import { ReactNode } from 'react';
import { download } from '../../../format/download';
import { formatMs, formatRate, formatShare } from '../../../format/numbers';
import { Translate, useTranslate } from '../../../translations';
import {
  CheckList,
  Code,
  DataColumn,
  DataTable,
  Fold,
  Hint,
  Pill,
  Sentences,
  Stack,
  Topic,
  Wrap,
} from '../../common';
import { ReachMemberName } from '../../drills/ReachMemberName';
import { successRateOf } from '../../drills/readings';
import { StepTimeline } from '../../drills/StepTimeline';
import { SignalTable } from '../../signals/SignalTable';
import { SilencePanel } from '../SilencePanel';

type Member = DrillPreview['reach'][number];

function whileBusy(
  t: Translate,
  show: (member: Member) => string,
): (member: Member) => string {
  return member =>
    member.live?.requestRate === 0 && !member.live.partial
      ? t('experiments.previewDetails.idle')
      : show(member);
}

function getReachColumns(t: Translate): DataColumn<Member>[] {
  return [
    {
      title: t('experiments.previewDetails.service'),
      isRowHeader: true,
      cell: member => <ReachMemberName member={member} />,
    },
    {
      title: t('experiments.previewDetails.traffic'),
      width: 72,
      cell: ({ live }) => formatRate(live?.requestRate, t),
    },
    {
      title: t('experiments.previewDetails.success'),
      width: 80,
      cell: whileBusy(t, ({ live }) => formatShare(successRateOf(live), t)),
    },
    {
      title: t('experiments.previewDetails.p99'),
      width: 78,
      cell: whileBusy(t, ({ live }) => formatMs(live?.p99Ms, t)),
    },
  ];
}

function Manifest({ manifest }: { manifest: FaultManifest }): JSX.Element {
  const t = useTranslate();
  return (
    <Stack gap="2">
      <Flex justify="between" align="center">
        <Hint>{manifest.usage}</Hint>
        <Button
          variant="secondary"
          iconStart={<DownloadIcon fontSize="small" />}
          onPress={() => download(manifest.fileName, manifest.text)}
        >
          {t('experiments.previewDetails.downloadManifest')}
        </Button>
      </Flex>
      <Code text={manifest.text} name="manifest" />
    </Stack>
  );
}

function describeHit(
  t: Translate,
  { affected, total, unknown }: DrillPreview['replicas'],
): string {
  return unknown
    ? t('experiments.previewDetails.itHitsUnknownNumber')
    : t('experiments.previewDetails.itHitsOfReplicas', {
        affected: affected.length,
        count: total,
      });
}

export function PreviewDetails({
  preview,
  children,
}: {
  preview: DrillPreview;
  /** Shown above the folded details. */
  children?: ReactNode;
}): JSX.Element {
  const t = useTranslate();
  const { checks, replicas, waitsFor, notes, steps = [preview] } = preview;
  const isOne = steps.length === 1;
  const { requests } = preview.experiment.workload;
  const failed = checks.filter(check => !check.passed);
  const passed = checks.filter(check => check.passed);
  const signals = preview.signals && (
    <SignalTable
      signals={preview.signals}
      environment={preview.experiment.blastRadius.environment}
    />
  );
  const hasUnread = preview.signals?.services.some(
    ({ state }) => state === 'unrecognised' || state === 'stale',
  );
  return (
    <>
      {failed.length > 0 && (
        <Topic title={t('experiments.previewDetails.thisDrillWouldBeRefused')}>
          <CheckList checks={failed} />
        </Topic>
      )}
      {waitsFor.length > 0 && (
        <Alert
          icon
          status="info"
          title={t('experiments.previewDetails.itWillWait')}
          description={t('experiments.previewDetails.itsReachOverlapsWith', {
            waitsFor: waitsFor.map(drill => drill.title).join('; '),
          })}
        />
      )}
      {!isOne && (
        <Topic title={t('experiments.previewDetails.itsSteps')}>
          <StepTimeline
            rows={stepsOf(preview.experiment).map((step, index) => {
              const { title, runner, replicas: hit } = steps[index];
              return {
                ...step,
                title,
                details: (
                  <Hint>
                    {runner ? (
                      t('experiments.previewDetails.through', {
                        hit: describeHit(t, hit),
                        replicas:
                          hit.affected.length > 0 &&
                          ` (${hit.affected.join(', ')})`,
                        runner,
                      })
                    ) : (
                      <>
                        {describeHit(t, hit)}
                        {hit.affected.length > 0 &&
                          ` (${hit.affected.join(', ')})`}
                        .
                      </>
                    )}
                  </Hint>
                ),
              };
            })}
          />
        </Topic>
      )}
      <Grid.Root columns={{ initial: '1', sm: '2' }} gap="8">
        <Stack gap="5">
          {isOne && (
            <Topic title={describeHit(t, replicas)}>
              <Wrap>
                {replicas.affected.map(name => (
                  <Pill key={name} tone="warning">
                    {name}
                  </Pill>
                ))}
              </Wrap>
            </Topic>
          )}
          {preview.hypothesis.length > 0 && (
            <Topic title={t('experiments.previewDetails.whatHealthyMeans')}>
              <Sentences items={preview.hypothesis} />
            </Topic>
          )}
          {preview.guards.length > 0 && (
            <Topic title={t('experiments.previewDetails.whatWillStopIt')}>
              <Sentences items={preview.guards} />
            </Topic>
          )}
          {notes.length > 0 && (
            <Topic title={t('experiments.previewDetails.notes')}>
              <Sentences items={notes} />
            </Topic>
          )}
        </Stack>
        <Topic title={t('experiments.previewDetails.whoMayFeelIt')}>
          {preview.reach.length > 0 ? (
            <DataTable
              label={t('experiments.previewDetails.servicesInReach')}
              columns={getReachColumns(t)}
              items={preview.reach}
              keyOf={({ service }) => service}
            />
          ) : (
            <Text color="secondary">
              {t('experiments.previewDetails.notKnownUntilChecksPass')}
            </Text>
          )}
          {requests.length > 0 &&
            preview.reach.some(({ live }) => live?.requestRate === 0) && (
              <Hint>{t('experiments.previewDetails.idleIsFine')}</Hint>
            )}
        </Topic>
      </Grid.Root>
      {preview.alerts && <SilencePanel alerts={preview.alerts} />}
      {signals && hasUnread && (
        <Topic title={t('experiments.previewDetails.signals')}>{signals}</Topic>
      )}
      {children}
      <Stack gap="2">
        {signals && !hasUnread && (
          <Fold title={t('experiments.previewDetails.signalsEveryService')}>
            {signals}
          </Fold>
        )}
        {passed.length > 0 && (
          <Fold
            title={t('experiments.previewDetails.checksPassed', {
              count: passed.length,
            })}
          >
            <CheckList checks={passed} />
          </Fold>
        )}
        {steps.map(
          ({ manifest, runner }, index) =>
            manifest &&
            runner && (
              <Fold
                key={index}
                title={
                  isOne
                    ? t('experiments.previewDetails.exactManifestRunner', {
                        runner,
                      })
                    : t(
                        'experiments.previewDetails.exactManifestOfStepRunner',
                        { number: index + 1, runner },
                      )
                }
              >
                <Manifest manifest={manifest} />
              </Fold>
            ),
        )}
      </Stack>
    </>
  );
}
