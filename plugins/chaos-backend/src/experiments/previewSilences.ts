import { Clock, within } from '@faultline/connectors';
import { SilencePreview } from '@faultline/plugin-chaos-common';
import { messageOf } from '../platform/messageOf';
import { DrillPlan } from '../preflight/DrillPlan';

const TIMEOUT_MS = 10_000;

/** What a drill with this plan would silence. It never throws. */
export async function previewSilences(
  {
    configured,
    located,
  }: {
    configured?: DrillPlan['configured'];
    located?: Pick<DrillPlan['located'], 'running'>;
  },
  clock: Clock,
): Promise<SilencePreview | undefined> {
  if (!located) return undefined;
  return within(clock, TIMEOUT_MS, async signal =>
    configured?.silences?.preview?.(located.running, signal),
  ).catch(error => ({
    silenced: [],
    paging: [],
    otherRules: 0,
    silences: [],
    doubts: [`It is not known which alerts will page. ${messageOf(error)}`],
  }));
}
