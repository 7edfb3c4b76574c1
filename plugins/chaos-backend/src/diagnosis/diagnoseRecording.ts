import { formatCase } from '@faultline/connectors';
import {
  diagnoseDrill,
  drillMetrics,
  DrillScope,
  Recording,
  Telemetry,
} from '@faultline/core';
import { Diagnosis, DrillExport } from '@faultline/plugin-chaos-common';
import { Period } from '../telemetry/collectLogs';

export interface DrillTelemetry extends Omit<Telemetry, 'metrics'> {
  recording: Pick<Recording, 'samples' | 'ticks'>;
  scope: DrillScope;
  period: Period;
  /** Epoch seconds. */
  injectedAt: number;
}

/** A drill's diagnosis, and the files from which `faultline diagnose` can repeat it. */
export function diagnoseRecording({
  recording,
  scope,
  period,
  injectedAt,
  ...collected
}: DrillTelemetry): {
  found: Omit<Diagnosis, 'alerts'>;
  files: DrillExport['files'];
} {
  const { target, fault } = scope.experiment;
  const metrics = drillMetrics(recording, scope, period);
  const telemetry = { ...collected, metrics };
  const labels = {
    injectTime: injectedAt,
    rootCause: target.service,
    faultType: fault.type,
  };
  return {
    found: diagnoseDrill(telemetry, injectedAt, target),
    files: formatCase(telemetry, labels),
  };
}
