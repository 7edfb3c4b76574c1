import {
  Button,
  Dialog,
  DialogBody,
  DialogFooter,
  DialogHeader,
  Flex,
  Text,
} from '@backstage/ui';
import { DrillPreview, Experiment } from '@faultline/plugin-chaos-common';
import PlayIcon from '@material-ui/icons/PlayArrow';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { formatSeconds } from '../../../format/numbers';
import { useAction } from '../../../hooks/useAction';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery } from '../../../hooks/useQuery';
import { Translate, useTranslate } from '../../../translations';
import {
  CheckedButton,
  FailureAlert,
  Loaded,
  Prose,
  Stack,
} from '../../common';
import {
  Draft,
  draftOf,
  ExperimentFields,
  limitsIn,
  problemOf,
  withTerms,
} from '../ExperimentFields';
import { PreviewDetails } from '../PreviewDetails';
import { RequestMix } from '../RequestMix';
import { WorkloadPanel } from '../WorkloadPanel';
import { SweepDialog } from '../../sweeps/SweepDialog';

const LIVE_VALUES_MS = 10_000;

interface Editing {
  draft: Draft;
  /** The last experiment that was within the form's limits, which is the one that is previewed. */
  asked: Experiment;
  key: string;
}

// `crypto.randomUUID` is missing where a portal is served over plain HTTP.
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

function outlook(t: Translate, preview: DrillPreview): string {
  const failed = preview.checks.filter(check => !check.passed).length;
  if (failed > 0)
    return t('experiments.previewDialog.itCannotStart', { count: failed });
  return t('experiments.previewDialog.itTakesAboutIn', {
    estimatedSeconds: formatSeconds(preview.estimatedSeconds),
    environment: preview.experiment.blastRadius.environment,
  });
}

interface PreviewProps {
  title: string;
  experiment: Experiment;
  /** Why this user may look but not start, until the preview tells that for all of its targets. */
  forbidden?: string;
  onClose(): void;
}

function DrillDialog(props: PreviewProps): JSX.Element {
  const t = useTranslate();
  const navigate = useNavigate();
  const drillPath = useDrillPath();
  const [{ draft, asked, key }, setEditing] = useState<Editing>(() => ({
    draft: draftOf(props.experiment),
    asked: props.experiment,
    key: newKey(),
  }));
  const { experiment } = draft;
  const query = useQuery('getPreview', [{ experiment: asked }], {
    keepPreviousData: true,
    refreshInterval: LIVE_VALUES_MS,
  });
  const limits = limitsIn(query.data);
  const problem = problemOf(t, draft, limits);
  // Also when the limits have changed, and not the draft.
  if (!problem && asked !== experiment)
    setEditing({ draft, asked: experiment, key });
  const change = (update: (latest: Draft) => Draft): void =>
    setEditing(latest => ({
      ...latest,
      draft: update(latest.draft),
      key: newKey(),
    }));
  const start = useAction(async api => {
    const drill = await api.startDrill(
      { experiment },
      { 'idempotency-key': key },
    );
    props.onClose();
    navigate(drillPath(drill.id));
  });

  const current = query.isLoading || query.error ? undefined : query.data;
  const forbidden = current ? current.forbidden : props.forbidden;
  const obstacle =
    forbidden ??
    (problem &&
      t('experiments.previewDialog.itCannotStartProblem', { problem }));
  const mayStart = !obstacle && !!current?.checks.every(check => check.passed);
  return (
    <Dialog isOpen onOpenChange={props.onClose} width={1120} height="100%">
      <DialogHeader>{query.data?.title ?? props.title}</DialogHeader>
      <DialogBody>
        <Stack gap="5">
          <ExperimentFields
            draft={draft}
            preview={query.data}
            onChange={change}
          />
          {query.data?.loadChoices && (
            <RequestMix
              workload={experiment.workload}
              choices={query.data.loadChoices}
              onChange={workload =>
                change(latest =>
                  withTerms(latest, { ...latest.experiment, workload }),
                )
              }
            />
          )}
          <Loaded query={query} what={t('experiments.previewDialog.what')}>
            {preview => (
              <PreviewDetails preview={preview}>
                {preview.workload && (
                  <WorkloadPanel
                    preview={preview.workload}
                    experiment={experiment}
                    onChange={changed =>
                      change(latest => withTerms(latest, changed))
                    }
                  />
                )}
              </PreviewDetails>
            )}
          </Loaded>
        </Stack>
      </DialogBody>
      <DialogFooter>
        <Flex direction="column" gap="2" grow>
          <FailureAlert
            title={t('experiments.previewDialog.couldNotStartDrill')}
            error={start.error}
          />
          <Flex align="center" gap="2">
            <Text role="status" color="secondary" style={{ flex: 1 }}>
              <Prose>
                {obstacle ??
                  (current
                    ? outlook(t, current)
                    : query.isLoading &&
                      t('experiments.previewDialog.checking'))}
              </Prose>
            </Text>
            <Button variant="secondary" onPress={props.onClose}>
              {t('experiments.previewDialog.cancel')}
            </Button>
            <CheckedButton
              iconStart={<PlayIcon fontSize="small" />}
              draft={experiment}
              isChecking={!obstacle && query.isLoading}
              isAllowed={mayStart}
              action={start}
            >
              {t('experiments.previewDialog.startDrill')}
            </CheckedButton>
          </Flex>
        </Flex>
      </DialogFooter>
    </Dialog>
  );
}

/** The only way to start a drill: what is started is always what was just previewed. */
export function PreviewDialog(props: PreviewProps): JSX.Element {
  return props.experiment.fault.type === 'sweep' ? (
    <SweepDialog {...props} />
  ) : (
    <DrillDialog {...props} />
  );
}
