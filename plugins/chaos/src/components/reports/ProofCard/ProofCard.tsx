import { DrillReport } from '@faultline/plugin-chaos-common';
import { formatSeconds } from '../../../format/numbers';
import { CheckList, Hint, Section, Topic } from '../../common';

/** Why the verdict can be believed. */
export function ProofCard({
  drill,
}: {
  drill: DrillReport;
}): JSX.Element | null {
  const { injection, traffic, recovery } = drill;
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
    <Section title="Proof" description="A drill passes only with all of these.">
      <Topic
        title={
          injection.proven
            ? 'The fault landed'
            : 'No proof that the fault landed'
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
            traffic.enough
              ? 'Enough traffic met it'
              : 'Too little traffic for a pass'
          }
        >
          <CheckList
            checks={[{ passed: traffic.enough, message: traffic.message }]}
          />
        </Topic>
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
