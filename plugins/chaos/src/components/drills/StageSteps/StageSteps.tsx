import { Flex, Text } from '@backstage/ui';
import { DrillReport, Stage } from '@faultline/plugin-chaos-common';
import { formatClock } from '../../../format/numbers';
import { useNow } from '../../../hooks/useNow';
import { Translate, useTranslate } from '../../../translations';
import { Bar } from '../../common';

const STAGES: Stage[] = [
  'queued',
  'preflight',
  'baseline',
  'inject',
  'recovery',
  'done',
];

function progressOf(
  t: Translate,
  drill: DrillReport,
  now: number,
): { share: number; countdown?: string } {
  if (!drill.stageEndsAt) return { share: 0.1 };
  const start = Date.parse(drill.stageStartedAt);
  const end = Date.parse(drill.stageEndsAt);
  const left = t('drills.stageSteps.left', {
    time: formatClock((end - now) / 1000),
  });
  return {
    share: (now - start) / Math.max(1, end - start),
    countdown:
      drill.stage === 'recovery' ||
      (drill.stage === 'inject' && drill.experiment.fault.type === 'sweep')
        ? t('drills.stageSteps.atMost', { time: left })
        : left,
  };
}

/** The stages of a running drill, with the time left in the current one. */
export function StageSteps({ drill }: { drill: DrillReport }): JSX.Element {
  const t = useTranslate();
  const { share, countdown } = progressOf(t, drill, useNow(500));
  const stages = STAGES.filter(
    stage => stage !== 'queued' || drill.stage === 'queued',
  );
  const current = stages.indexOf(drill.stage);
  return (
    <Flex gap="2" role="list" aria-label={t('drills.stageSteps.stages')}>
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
                {t(`labels.stage.${stage}`)}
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
