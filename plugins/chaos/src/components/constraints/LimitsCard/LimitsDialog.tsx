import {
  Button,
  Checkbox,
  Dialog,
  DialogBody,
  DialogFooter,
  DialogHeader,
  Flex,
} from '@backstage/ui';
import {
  Narrowing,
  ServiceConstraints,
  Workload,
} from '@faultline/plugin-chaos-common';
import { useState } from 'react';
import { describeReplicas } from '../../../format/describeReplicas';
import { useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';
import { FailureAlert, Hint, Stack, Wrap } from '../../common';
import { FaultFields } from './FaultFields';
import { LimitField, SubsetField } from './fields';

const toPercent = (share: number): number => Number((share * 100).toFixed(3));

export function LimitsDialog(props: {
  entityRef: string;
  constraints: ServiceConstraints;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  // As it was read: if somebody else saves meanwhile, the backend refuses this one.
  const [{ platform, revision, narrowing: saved }] = useState(
    props.constraints,
  );
  const [narrowing, setNarrowing] = useState(saved);
  const save = useAction(async api => {
    await api.narrowConstraints(
      { entityRef: props.entityRef },
      { narrowing, revision },
    );
    props.onClose();
  });
  const { workloads = {}, blastRadius = {} } = narrowing;
  // Ticking a box also commits the number that was being typed, and neither change may undo the other.
  const set = (changes: Narrowing): void =>
    setNarrowing(latest => ({ ...latest, ...changes }));
  const setWorkloads = (changes: typeof workloads): void =>
    setNarrowing(latest => ({
      ...latest,
      workloads: { ...latest.workloads, ...changes },
    }));
  const setBlastRadius = (changes: typeof blastRadius): void =>
    setNarrowing(latest => ({
      ...latest,
      blastRadius: { ...latest.blastRadius, ...changes },
    }));
  const replicas: { count?: number; percent?: number } =
    typeof blastRadius.replicas === 'object' ? blastRadius.replicas : {};
  const platformReplicas = describeReplicas(t, platform.blastRadius.replicas);

  return (
    <Dialog isOpen onOpenChange={props.onClose} width={900}>
      <DialogHeader>{t('constraints.limitsDialog.teamLimits')}</DialogHeader>
      <DialogBody>
        <Stack gap="4">
          <Hint>
            {t('constraints.limitsDialog.emptyFieldLeavesPlatformsValue')}
          </Hint>
          <Wrap gap="3">
            <LimitField
              label={t('constraints.limitsDialog.longestFaultS')}
              value={blastRadius.maxDurationSeconds}
              platform={platform.blastRadius.maxDurationSeconds}
              onChange={maxDurationSeconds =>
                setBlastRadius({ maxDurationSeconds })
              }
            />
            <LimitField
              label={t('constraints.limitsDialog.largestErrorBudget')}
              value={
                blastRadius.maxErrorRate && toPercent(blastRadius.maxErrorRate)
              }
              platform={toPercent(platform.blastRadius.maxErrorRate)}
              onChange={percent =>
                setBlastRadius({ maxErrorRate: percent && percent / 100 })
              }
            />
            <LimitField
              label={t('constraints.limitsDialog.highestLoadRequestsS')}
              value={workloads.maxRps}
              platform={platform.workloads.maxRps}
              onChange={maxRps => setWorkloads({ maxRps })}
            />
            <LimitField
              label={t('constraints.limitsDialog.mostReplicas')}
              value={replicas.count}
              platform={platformReplicas}
              onChange={count =>
                setBlastRadius({
                  replicas: count === undefined ? undefined : { count },
                })
              }
            />
            <LimitField
              label={t('constraints.limitsDialog.orShareOfReplicas')}
              value={replicas.percent}
              platform={platformReplicas}
              onChange={percent =>
                setBlastRadius({
                  replicas: percent === undefined ? undefined : { percent },
                })
              }
            />
          </Wrap>
          <SubsetField
            title={t('constraints.limitsDialog.environments')}
            all={platform.environments}
            value={narrowing.environments}
            labelOf={String}
            onChange={environments => set({ environments })}
          />
          <SubsetField
            title={t('constraints.limitsDialog.workloads')}
            all={platform.workloads.profiles}
            value={workloads.profiles}
            labelOf={id => t(`labels.profile.${id as Workload['profile']}`)}
            onChange={profiles => setWorkloads({ profiles })}
          />
          {platform.workloads.allowWrites && (
            <Checkbox
              isSelected={workloads.allowWrites !== false}
              onChange={isAllowed =>
                setWorkloads({ allowWrites: isAllowed ? undefined : false })
              }
            >
              {t('constraints.limitsDialog.requestsMayWrite')}
            </Checkbox>
          )}
          <FaultFields
            platform={platform.faults}
            value={narrowing.faults}
            onChange={update =>
              setNarrowing(latest => ({
                ...latest,
                faults: update(latest.faults),
              }))
            }
          />
        </Stack>
      </DialogBody>
      <DialogFooter>
        <Flex direction="column" gap="2" grow>
          <FailureAlert
            title={t('constraints.limitsDialog.couldNotSaveLimits')}
            error={save.error}
          />
          <Flex gap="2" justify="end">
            <Button variant="tertiary" onPress={() => setNarrowing({})}>
              {t('constraints.limitsDialog.clearAll')}
            </Button>
            <Button variant="secondary" onPress={props.onClose}>
              {t('constraints.limitsDialog.cancel')}
            </Button>
            <Button isPending={save.isPending} onPress={() => save.run()}>
              {t('constraints.limitsDialog.saveLimits')}
            </Button>
          </Flex>
        </Flex>
      </DialogFooter>
    </Dialog>
  );
}
