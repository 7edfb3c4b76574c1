import { outcomeOf, STATUS_LABELS } from './outcomeOf';

it.each([
  [{ status: '200' }, 'success', 'success'],
  [{ status: '404' }, 'success', 'failure'],
  [{ status: '499' }, 'failure', 'failure'],
  [{ status: '5xx' }, 'failure', 'failure'],
  [{ status: '2XX' }, 'success', 'success'],
  [{ envoy_response_code_class: '5' }, 'failure', 'failure'],
  [{ outcome: 'SERVER_ERROR' }, 'failure', 'failure'],
  [{ status: 'IO_ERROR', outcome: 'UNKNOWN' }, 'failure', 'failure'],
  [{ status: 'CLIENT_ERROR', outcome: 'UNKNOWN' }, 'success', 'failure'],
  [{ status: 'UNKNOWN', outcome: 'UNKNOWN' }, 'unknown', 'unknown'],
  [{ rpc_grpc_status_code: '14' }, 'failure', 'failure'],
  [{ rpc_grpc_status_code: '5' }, 'success', 'failure'],
  [{ rpc_status_code: 'UNAVAILABLE' }, 'failure', 'failure'],
  [{ grpc_code: 'DeadlineExceeded' }, 'failure', 'failure'],
  [{ grpc_code: 'Unknown' }, 'failure', 'failure'],
  [{ grpc_code: 'Canceled' }, 'success', 'failure'],
  [{ code: '0', protocol: 'grpc' }, 'success', 'success'],
  [{ response_code: '0' }, 'failure', 'failure'],
  [{ response_code: '200', grpc_response_status: '14' }, 'failure', 'failure'],
  [{ otel_status_code: 'ERROR' }, 'failure', 'failure'],
  [{ status_code: 'STATUS_CODE_UNSET' }, 'success', 'success'],
  [{ error_type: 'timeout' }, 'failure', 'failure'],
  [
    { http_response_status_code: '404', error_type: '404' },
    'success',
    'failure',
  ],
  [{ error_code: '0' }, 'success', 'success'],
  [{ status: '7' }, 'unknown', 'unknown'],
  [{ method: 'GET' }, 'unknown', 'unknown'],
])(
  'reads %j as %s of a server, and %s of its caller',
  (labels, server, client) => {
    expect(
      ['server', 'client'].map(side =>
        outcomeOf(labels, {
          side,
          statusLabels: [...STATUS_LABELS, 'error_code'],
        }),
      ),
    ).toEqual([server, client]);
  },
);
