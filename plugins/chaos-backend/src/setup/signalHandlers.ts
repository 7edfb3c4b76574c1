import { NotAllowedError } from '@backstage/errors';
import { Access } from '../access/Access';
import { Audit } from '../access/Audit';
import { Handlers } from '../api/Handlers';
import { ExperimentService } from '../experiments/ExperimentService';
import { Environments } from '../environments/ConfiguredEnvironment';
import { requireEnvironment } from '../environments/requireEnvironment';
import { CorrectionStore } from '../signals/CorrectionStore';

export function signalHandlers(parts: {
  access: Access;
  audit: Audit;
  experiments: ExperimentService;
  corrections: CorrectionStore;
  environments: Environments;
}): Handlers<'signals'> {
  const { access, audit, experiments, corrections, environments } = parts;
  return {
    async correctSignal({ caller, request, body }) {
      requireEnvironment(environments, 'environment', body.environment);
      const service = await experiments.serviceById(body.service);
      const meta = {
        ...body,
        by: caller.name,
        correction: JSON.stringify(body.correction),
      };
      await audit.around(
        { eventId: 'signal-correct', request, meta },
        async () => {
          const forbidden = await access.whyMayNotRun(caller, service);
          if (forbidden) throw new NotAllowedError(forbidden);
          await corrections.save(body);
        },
      );
      return body;
    },
  };
}
