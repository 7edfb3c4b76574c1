import { SchedulerService } from '@backstage/backend-plugin-api';
import { TrendParts, Trends } from './Trends';

/** One backend at a time takes a reading, which replaces the earlier ones of its day. */
export async function recordTrends(
  parts: TrendParts & { scheduler: SchedulerService },
): Promise<Trends> {
  const trends = new Trends(parts);
  await parts.scheduler.scheduleTask({
    id: 'chaos-trends',
    frequency: { minutes: 10 },
    // The first static checks come before it.
    initialDelay: { seconds: 20 },
    timeout: { minutes: 10 },
    fn: () => trends.record(),
  });
  return trends;
}
