import { Handlers } from '../api/Handlers';
import { LogAccess } from './LogAccess';

export function exportHandlers(logs: LogAccess): Handlers<'diagnosis'> {
  return { getExport: ({ caller, params }) => logs.export(caller, params.id) };
}
