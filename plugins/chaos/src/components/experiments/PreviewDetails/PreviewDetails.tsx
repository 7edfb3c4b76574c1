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
import { countOf } from '../../../format/words';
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
  show: (member: Member) => string,
): (member: Member) => string {
  return member =>
    member.live?.requestRate === 0 && !member.live.partial
      ? 'idle'
      : show(member);
}

const REACH_COLUMNS: DataColumn<Member>[] = [
  {
    title: 'Service',
    isRowHeader: true,
    cell: member => <ReachMemberName member={member} />,
  },
  {
    title: 'Traffic',
    width: 72,
    cell: ({ live }) => formatRate(live?.requestRate),
  },
  {
    title: 'Success',
    width: 80,
    cell: whileBusy(({ live }) => formatShare(successRateOf(live))),
  },
  {
    title: 'p99',
    width: 78,
    cell: whileBusy(({ live }) => formatMs(live?.p99Ms)),
  },
];

function Manifest({ manifest }: { manifest: FaultManifest }): JSX.Element {
  return (
    <Stack gap="2">
      <Flex justify="between" align="center">
        <Hint>{manifest.usage}</Hint>
        <Button
          variant="secondary"
          iconStart={<DownloadIcon fontSize="small" />}
          onPress={() => download(manifest.fileName, manifest.text)}
        >
          Download manifest
        </Button>
      </Flex>
      <Code text={manifest.text} name="manifest" />
    </Stack>
  );
}

function describeHit({
  affected,
  total,
  unknown,
}: DrillPreview['replicas']): string {
  return unknown
    ? 'It hits an unknown number of replicas'
    : `It hits ${affected.length} of ${countOf(total, 'replica')}`;
}

export function PreviewDetails({
  preview,
  children,
}: {
  preview: DrillPreview;
  /** Shown above the folded details. */
  children?: ReactNode;
}): JSX.Element {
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
        <Topic title="This drill would be refused">
          <CheckList checks={failed} />
        </Topic>
      )}
      {waitsFor.length > 0 && (
        <Alert
          icon
          status="info"
          title="It will wait for its turn"
          description={`Its reach overlaps with: ${waitsFor
            .map(drill => drill.title)
            .join('; ')}.`}
        />
      )}
      {!isOne && (
        <Topic title="Its steps">
          <StepTimeline
            rows={stepsOf(preview.experiment).map((step, index) => {
              const { title, runner, replicas: hit } = steps[index];
              return {
                ...step,
                title,
                details: (
                  <Hint>
                    {describeHit(hit)}
                    {hit.affected.length > 0 && ` (${hit.affected.join(', ')})`}
                    {runner && `, through ${runner}`}.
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
            <Topic title={describeHit(replicas)}>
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
            <Topic title="What healthy means">
              <Sentences items={preview.hypothesis} />
            </Topic>
          )}
          {preview.guards.length > 0 && (
            <Topic title="What will stop it">
              <Sentences items={preview.guards} />
            </Topic>
          )}
          {notes.length > 0 && (
            <Topic title="Notes">
              <Sentences items={notes} />
            </Topic>
          )}
        </Stack>
        <Topic title="Who may feel it, and how they are now">
          {preview.reach.length > 0 ? (
            <DataTable
              label="Services in reach"
              columns={REACH_COLUMNS}
              items={preview.reach}
              keyOf={({ service }) => service}
            />
          ) : (
            <Text color="secondary">Not known until the checks pass.</Text>
          )}
          {requests.length > 0 &&
            preview.reach.some(({ live }) => live?.requestRate === 0) && (
              <Hint>Idle is fine: the drill sends its own load.</Hint>
            )}
        </Topic>
      </Grid.Root>
      {preview.alerts && <SilencePanel alerts={preview.alerts} />}
      {signals && hasUnread && <Topic title="Signals">{signals}</Topic>}
      {children}
      <Stack gap="2">
        {signals && !hasUnread && (
          <Fold title="Signals: every service in reach can be read">
            {signals}
          </Fold>
        )}
        {passed.length > 0 && (
          <Fold title={`${countOf(passed.length, 'check')} passed`}>
            <CheckList checks={passed} />
          </Fold>
        )}
        {steps.map(
          ({ manifest, runner }, index) =>
            manifest && (
              <Fold
                key={index}
                title={`The exact manifest${
                  isOne ? '' : ` of step ${index + 1}`
                } (runner ${runner})`}
              >
                <Manifest manifest={manifest} />
              </Fold>
            ),
        )}
      </Stack>
    </>
  );
}
