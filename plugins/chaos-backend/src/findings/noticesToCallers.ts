import { DrillReport } from '@faultline/plugin-chaos-common';
import { Notice } from '../notifications/Notifier';
import { reportPath } from '../notifications/paths';
import { failedCallersOf } from './DrillHistory';

/** For each other team whose service failed in a drill: they did not start it, and the fix is theirs. */
export function noticesToCallers(report: DrillReport): Notice[] {
  const { reach, title, environment, service: drilled } = report;
  const failed = failedCallersOf(report);
  const drilledOwner = reach.find(({ service }) => service === drilled)?.owner;
  return reach.flatMap(({ service, owner }) =>
    failed.includes(service) && owner && owner !== drilledOwner
      ? {
          recipients: [owner],
          title: `${service} failed in another team's drill: ${title}`,
          description: `${
            report.edges!.find(test => test.dependent === service)!.message
          } The finding, with its remedy, is on the Chaos tabs of ${service} and of your team.`,
          topic: 'Findings',
          link: reportPath(report),
          scope: `chaos.finding.${environment}.${service}.${drilled}`,
        }
      : [],
  );
}
