import { Button, Flex } from '@backstage/ui';
import {
  DrillPreview,
  MAX_STEPS,
  spanOf,
} from '@faultline/plugin-chaos-common';
import AddIcon from '@material-ui/icons/Add';
import { useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';
import { FailureAlert, Stack, Wrap } from '../../common';
import { Draft, partOfOffer, withParts } from './Draft';
import { SettingField } from './SettingField';
import { limitsIn, termSettings } from './settingsOf';
import { StepFields } from './StepFields';

/** Every setting of an experiment. The last preview tells what may be chosen. */
export function ExperimentFields({
  draft,
  preview,
  onChange,
}: {
  draft: Draft;
  preview?: DrillPreview;
  onChange(update: (latest: Draft) => Draft): void;
}): JSX.Element {
  const t = useTranslate();
  const { parts, experiment } = draft;
  const limits = limitsIn(preview);
  const services = (preview?.reach ?? []).flatMap(({ service, entityRef }) =>
    entityRef ? { service, entityRef } : [],
  );
  const own = services.find(
    ({ service }) => service === experiment.target.service,
  );
  const add = useAction(async api => {
    const { offers, problem } = await api.getOffers({
      entityRef: own!.entityRef,
      environment: experiment.blastRadius.environment,
    });
    if (offers.length === 0) throw new Error(problem);
    onChange(latest => {
      const steps = latest.parts.map(({ step }) => step);
      const fresh = offers.find(({ experiment: { target } }) =>
        steps.every(step => step.target.dependency !== target.dependency),
      );
      const offered = (fresh ?? offers[0]).experiment;
      return withParts(latest, [
        ...latest.parts,
        partOfOffer(offered, spanOf(steps), offered.fault.durationSeconds),
      ]);
    });
  });
  const mayAdd = own && parts.length < MAX_STEPS;
  const hasQueue = !!preview?.steps?.some(step => step.isConsumer);
  return (
    <Stack gap="4">
      {parts.map((_, index) => (
        <StepFields
          key={index}
          {...{ draft, index, limits, services, onChange }}
        />
      ))}
      {mayAdd && (
        <Flex>
          <Button
            variant="secondary"
            iconStart={<AddIcon fontSize="small" />}
            isPending={add.isPending}
            onPress={() => add.run()}
          >
            {t('experiments.experimentFields.addFault')}
          </Button>
        </Flex>
      )}
      <FailureAlert
        title={t('experiments.experimentFields.couldNotAddFault')}
        error={add.error}
      />
      <Wrap
        gap="3"
        align="start"
        role="group"
        aria-label={t('experiments.experimentFields.objectiveAndLoad')}
      >
        {termSettings(t, draft, limits, hasQueue).map(setting => (
          <SettingField
            key={setting.label}
            setting={setting}
            onChange={changed => onChange(() => changed)}
          />
        ))}
      </Wrap>
    </Stack>
  );
}
