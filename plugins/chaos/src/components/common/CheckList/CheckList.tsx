import { Flex, Text } from '@backstage/ui';
import { Check } from '@faultline/plugin-chaos-common';
import { useTranslate } from '../../../translations';
import { Mark } from '../Mark';
import { Prose } from '../Prose';
import { Stack } from '../Stack';

/** Checks with their answers, failed ones first and with their remedy. */
export function CheckList({
  checks,
}: {
  checks: Omit<Check, 'id'>[];
}): JSX.Element {
  const t = useTranslate();
  const ordered = [...checks].sort(
    (a, b) => Number(a.passed) - Number(b.passed),
  );
  return (
    <Flex direction="column" gap="2" role="list">
      {ordered.map((check, index) => (
        <Flex
          key={index}
          gap="2"
          role="listitem"
          style={{ overflowWrap: 'anywhere' }}
        >
          <Mark isGood={check.passed} />
          <Stack gap="0">
            <Text>
              <Prose>{check.message}</Prose>
            </Text>
            {!check.passed && check.remedy && (
              <Text color="secondary">
                {t('common.checkList.whatToDo', {
                  remedy: <Prose>{check.remedy}</Prose>,
                })}
              </Text>
            )}
          </Stack>
        </Flex>
      ))}
    </Flex>
  );
}
