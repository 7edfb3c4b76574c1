import { TemplateExample } from '@backstage/plugin-scaffolder-node';
import { stringify } from 'yaml';

export const ACTION_ID = 'chaos:schedule:create';

function example(description: string, input: object): TemplateExample {
  const entityRef = '${{ steps.register.output.entityRef }}';
  const step = {
    id: 'drills',
    name: 'Schedule drills',
    action: ACTION_ID,
    input: { entityRef, environment: 'staging', ...input },
  };
  return { description, example: stringify({ steps: [step] }) };
}

export const EXAMPLES = [
  example('Drill the service that was just registered, on Tuesdays at 10:00', {
    timeZone: 'Europe/Berlin',
  }),
  example('Drill it twice a week, after lunch', {
    timeZone: 'America/New_York',
    days: ['mon', 'thu'],
    time: '14:00',
  }),
  example('Drill it on the first day of each month', {
    name: 'Monthly drill',
    timeZone: 'UTC',
    cron: '30 9 1 * *',
  }),
];
