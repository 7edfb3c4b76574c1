import { formatCase } from '@faultline/connectors';
import { diagnoseDrill, Telemetry } from '@faultline/core';
import {
  Diagnosis,
  DrillExport,
  Experiment,
} from '@faultline/plugin-chaos-common';

/** A drill's diagnosis, and the files from which `faultline diagnose` can repeat it. */
export function diagnoseTelemetry(
  telemetry: Telemetry,
  injectTime: number,
  { target, fault, steps }: Experiment,
): { found: Omit<Diagnosis, 'alerts'>; files: DrillExport['files'] } {
  const labels = {
    injectTime,
    rootCause: target.service,
    faultType: fault.type,
  };
  return {
    found: diagnoseDrill(
      telemetry,
      injectTime,
      ...(steps?.map(step => step.target) ?? [target]),
    ),
    files: formatCase(telemetry, labels),
  };
}
