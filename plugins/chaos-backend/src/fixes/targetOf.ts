import { Finding, Service } from '@faultline/plugin-chaos-common';
import { Places } from './Places';

/**
 * The service in whose repository a request belongs, and why the reader may not ask for it. An issue
 * goes to a caller that failed, and to the reader's own first.
 */
export async function targetOf(
  places: Places,
  { fix }: Finding,
  drilled: Service,
  failedCallers: Service[],
  whyMayNot: (service: Service) => Promise<string | undefined>,
): Promise<{ service: Service; forbidden?: string }> {
  const tracked = failedCallers.filter(each => !fix && places.trackerOf(each));
  for (const service of tracked)
    if (!(await whyMayNot(service))) return { service };
  const service = tracked[0] ?? drilled;
  return { service, forbidden: await whyMayNot(service) };
}
