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
import { countOf } from '../../../format/words';
import { useAction } from '../../../hooks/useAction';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useQuery } from '../../../hooks/useQuery';
import { FailureAlert, Loaded, Stack } from '../../common';
import { ExperimentFields } from '../ExperimentFields';
import { PreviewDetails } from '../PreviewDetails';
import { WorkloadPanel } from '../WorkloadPanel';
import { SweepDialog } from '../../sweeps/SweepDialog';

const LIVE_VALUES_MS = 10_000;

// `crypto.randomUUID` is missing where a portal is served over plain HTTP.
function withNewKey(experiment: Experiment): {
  experiment: Experiment;
  key: string;
} {
  return {
    experiment,
    key: crypto.getRandomValues(new Uint32Array(4)).join('-'),
  };
}

function outlook(preview: DrillPreview): string {
  const failed = preview.checks.filter(check => !check.passed).length;
  if (failed > 0) return `It cannot start: ${countOf(failed, 'check')} failed.`;
  return `It takes about ${formatSeconds(preview.estimatedSeconds)} in ${
    preview.experiment.blastRadius.environment
  }. Anyone can stop it.`;
}

interface PreviewProps {
  title: string;
  experiment: Experiment;
  /** Why this user may look but not start. */
  forbidden?: string;
  onClose(): void;
}

function DrillDialog(props: PreviewProps): JSX.Element {
  const navigate = useNavigate();
  const drillPath = useDrillPath();
  const [{ experiment, key }, setDraft] = useState(() =>
    withNewKey(props.experiment),
  );
  const change = (changed: Experiment): void => setDraft(withNewKey(changed));
  const query = useQuery('getPreview', [{ experiment }], {
    keepPreviousData: true,
    refreshInterval: LIVE_VALUES_MS,
  });
  const start = useAction(async api => {
    const drill = await api.startDrill(
      { experiment },
      { 'idempotency-key': key },
    );
    props.onClose();
    navigate(drillPath(drill.id));
  });

  const current = query.isLoading || query.error ? undefined : query.data;
  const mayStart =
    !props.forbidden && current?.checks.every(check => check.passed);
  return (
    <Dialog isOpen onOpenChange={props.onClose} width={1120} height="100%">
      <DialogHeader>{query.data?.title ?? props.title}</DialogHeader>
      <DialogBody>
        <Stack gap="5">
          <ExperimentFields experiment={experiment} onChange={change} />
          <Loaded query={query} what="the preview">
            {preview => (
              <PreviewDetails preview={preview}>
                {preview.workload && (
                  <WorkloadPanel
                    preview={preview.workload}
                    experiment={experiment}
                    onChange={change}
                  />
                )}
              </PreviewDetails>
            )}
          </Loaded>
        </Stack>
      </DialogBody>
      <DialogFooter>
        <Flex direction="column" gap="2" grow>
          <FailureAlert title="Could not start the drill" error={start.error} />
          <Flex align="center" gap="2">
            <Text role="status" color="secondary" style={{ flex: 1 }}>
              {props.forbidden ??
                (current ? outlook(current) : query.isLoading && 'Checking…')}
            </Text>
            <Button variant="secondary" onPress={props.onClose}>
              Cancel
            </Button>
            <Button
              iconStart={<PlayIcon fontSize="small" />}
              isDisabled={!mayStart}
              isPending={start.isPending}
              onPress={() => start.run()}
            >
              Start drill
            </Button>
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
