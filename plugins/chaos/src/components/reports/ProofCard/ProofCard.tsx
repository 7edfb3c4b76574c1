import { DrillReport, StepReport } from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { CheckList, Hint, Section, Topic } from '../../common';

function StepProof({
  step: { injection, traffic },
  prefix,
}: {
  step: Pick<StepReport, 'injection' | 'traffic'>;
  prefix: string;
}): JSX.Element | null {
  if (!injection) return null;
  const evidence = injection.evidence.map(({ landed, message }) => ({
    passed: landed,
    message,
  }));
  const start = new Date(injection.start).toLocaleTimeString();
  const period = injection.end
    ? `from ${start} to ${new Date(injection.end).toLocaleTimeString()}`
    : `from ${start}, and not seen to end`;
  return (
    <>
      <Topic
        title={
          prefix +
          (injection.proven
            ? 'The fault landed'
            : 'No proof that the fault landed')
        }
      >
        <CheckList checks={evidence} />
        <Hint>
          Runner {injection.runner}
          {injection.replicas.length > 0 &&
            `, on ${injection.replicas.join(', ')}`}
          , {period}.
        </Hint>
      </Topic>
      {traffic && (
        <Topic
          title={
            prefix +
            (traffic.enough
              ? 'Enough traffic met it'
              : 'Too little traffic for a pass')
          }
        >
          <CheckList
            checks={[{ passed: traffic.enough, message: traffic.message }]}
          />
        </Topic>
      )}
    </>
  );
}

/** Why the verdict can be believed. */
export function ProofCard({
  drill,
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const { injection, steps = [], recovery } = drill;
  if (!injection) return null;
  return (
    <Section title="Proof" description="A drill passes only with all of these.">
      {steps.length > 1 ? (
        steps.map((step, index) => (
          <StepProof key={index} step={step} prefix={`Step ${index + 1}: `} />
        ))
      ) : (
        <StepProof step={drill} prefix="" />
      )}
      {recovery && (
        <Topic
          title={
            recovery.recovered
              ? 'The system recovered'
              : 'What did not come back'
          }
        >
          <CheckList
            checks={
              recovery.recovered
                ? [
                    {
                      passed: true,
                      message: `Back at the baseline after ${formatSeconds(
                        recovery.seconds,
                      )}.`,
                    },
                  ]
                : recovery.outstanding.map(message => ({
                    passed: false,
                    message,
                  }))
            }
          />
        </Topic>
      )}
    </Section>
  );
}
