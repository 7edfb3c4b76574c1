import { Flex, Text } from '@backstage/ui';
import { DrillReport, Stage } from '@faultline/plugin-chaos-common';
import { formatClock } from '../../../format/numbers';
import { useNow } from '../../../hooks/useNow';
import { Bar } from '../../common';
import { STAGE_LABELS } from './stages';

const STAGES = Object.keys(STAGE_LABELS) as Stage[];

function progressOf(
  drill: DrillReport,
  now: number,
): { share: number; countdown?: string } {
  if (!drill.stageEndsAt) return { share: 0.1 };
  const start = Date.parse(drill.stageStartedAt);
  const end = Date.parse(drill.stageEndsAt);
  const left = `${formatClock((end - now) / 1000)} left`;
  return {
    share: (now - start) / Math.max(1, end - start),
    countdown: drill.stage === 'recovery' ? `at most ${left}` : left,
  };
}

/** The stages of a running drill, with the time left in the current one. */
export function StageSteps({ drill }: { drill: DrillReport }): JSX.Element {
  const { share, countdown } = progressOf(drill, useNow(500));
  const stages = STAGES.filter(
    stage => stage !== 'queued' || drill.stage === 'queued',
  );
  const current = stages.indexOf(drill.stage);
  return (
    <Flex gap="2" role="list" aria-label="Stages">
      {stages.map((stage, index) => {
        const isCurrent = index === current;
        return (
          <Flex
            key={stage}
            role="listitem"
            aria-current={isCurrent ? 'step' : undefined}
            direction="column"
            gap="2"
            grow
            basis="0"
          >
            <Bar
              share={isCurrent ? share : Number(index < current)}
              tone={stage === 'inject' ? 'warning' : 'info'}
            />
            <Flex justify="between" gap="1" pr="2" style={{ flexWrap: 'wrap' }}>
              <Text
                weight={isCurrent ? 'bold' : 'regular'}
                color={index > current ? 'secondary' : 'primary'}
              >
                {STAGE_LABELS[stage]}
              </Text>
              {isCurrent && countdown && (
                <Text
                  role="timer"
                  weight="bold"
                  style={{ fontVariantNumeric: 'tabular-nums' }}
                >
                  {countdown}
                </Text>
              )}
            </Flex>
          </Flex>
        );
      })}
    </Flex>
  );
}
