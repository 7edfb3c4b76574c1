import { Text } from '@backstage/ui';
import { SetupGroup } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';
import {
  CheckList,
  Fold,
  Hint,
  Pill,
  Prose,
  Section,
  Stack,
} from '../../common';
import { SignalTable } from '../../signals/SignalTable';

export function GroupCard({
  group: { title, checks, environment, signals },
}: {
  group: SetupGroup;
}): JSX.Element {
  const t = useTranslate();
  const extras = checks.filter(
    ({ passed, optional, broken }) => !passed && optional && !broken,
  );
  const listed = checks.filter(check => !extras.includes(check));
  const failures = listed.filter(({ passed }) => !passed).length;
  return (
    <Section
      title={title}
      actions={
        failures > 0 ? (
          <Pill tone="danger">{t('setup.groupCard.toFix', { failures })}</Pill>
        ) : (
          <Pill tone="success">{t('setup.groupCard.ready')}</Pill>
        )
      }
    >
      {listed.length > 0 && <CheckList checks={listed} />}
      {signals && (
        <Fold title={t('setup.groupCard.signalsThatWereFound')}>
          <SignalTable signals={signals} environment={environment} />
        </Fold>
      )}
      {extras.length > 0 && (
        <Stack gap="2">
          <Text as="h3" weight="bold">
            {t('setup.groupCard.optional')}
          </Text>
          {extras.map(({ message, remedy }, index) => (
            <Stack key={index} gap="0">
              <Text style={{ overflowWrap: 'anywhere' }}>
                <Prose>{message}</Prose>
              </Text>
              <Hint>{t('setup.groupCard.whatToDo', { remedy })}</Hint>
            </Stack>
          ))}
        </Stack>
      )}
    </Section>
  );
}
