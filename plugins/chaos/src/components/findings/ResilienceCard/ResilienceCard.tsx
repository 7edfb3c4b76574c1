import { Link, Text } from '@backstage/ui';
import { Pass } from '@faultline/plugin-chaos-common';
import { Tone } from '../../../format/tones';
import { toLabel } from '../../../format/words';
import { useDrillPath } from '../../../hooks/useBasePath';
import { useResilience } from '../../../hooks/useResilience';
import {
  Bar,
  Fold,
  Hint,
  Loaded,
  Pill,
  Section,
  Sentences,
  Stack,
  Timestamp,
  Wrap,
} from '../../common';

function toneOf(score: number): Tone {
  if (score >= 67) return 'success';
  return score >= 33 ? 'warning' : 'danger';
}

function PassLine({ pass }: { pass: Pass }): JSX.Element {
  const { drillId, faultType, dependency, environment, at, stale } = pass;
  return (
    <Stack gap="0">
      <Wrap justify="between">
        <Link href={useDrillPath()(drillId)}>
          {toLabel(faultType)}
          {dependency && ` towards ${dependency}`}
        </Link>
        <Pill tone={stale ? 'warning' : 'success'}>
          {stale ? 'Stale' : 'Fresh'}
        </Pill>
      </Wrap>
      <Hint>
        In {environment}, <Timestamp at={at} />
        {stale && `: ${stale}`}
      </Hint>
    </Stack>
  );
}

export function ResilienceCard({
  entityRef,
}: {
  entityRef: string;
}): JSX.Element {
  return (
    <Section
      title="Resilience"
      description="Passed drills raise the score, and findings lower it. The gate, which CI can ask for, needs a fresh pass and no open finding."
    >
      <Loaded query={useResilience(entityRef)} what="the resilience score">
        {({ score, gate, passes }) => (
          <>
            <Stack gap="2">
              <Wrap justify="between">
                <Text variant="title-small" weight="bold">
                  {score.value} of 100
                </Text>
                <Pill tone={gate.passed ? 'success' : 'danger'}>
                  {gate.passed ? 'Passes the gate' : 'Does not pass the gate'}
                </Pill>
              </Wrap>
              <Bar share={score.value / 100} tone={toneOf(score.value)} />
            </Stack>
            <Sentences items={score.details} isSmall />
            {!gate.passed && (
              <Fold title="Why it does not pass the gate">
                <Sentences items={gate.reasons} isSmall />
              </Fold>
            )}
            {passes.length > 0 && (
              <Fold
                title={`Passes: ${
                  passes.filter(pass => !pass.stale).length
                } of ${passes.length} fresh`}
              >
                <Stack gap="3">
                  {passes.map(pass => (
                    <PassLine key={pass.drillId} pass={pass} />
                  ))}
                </Stack>
              </Fold>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
