import { requestOf } from './requestOf';

describe('requestOf', () => {
  it('encodes each parameter of the path, and leaves undefined ones out of the query', () => {
    const hints = { dateOrder: undefined, timeZone: 'Etc/GMT+1' };
    expect(requestOf('upload', ['incidents', 'a/b:c?.csv', hints])).toEqual({
      method: 'PUT',
      path: '/topology/uploads/incidents/a%2Fb%3Ac%3F.csv?timeZone=Etc%2FGMT%2B1',
      headers: {},
    });
  });

  it('takes the query, the body and the headers in that order', () => {
    const change = { narrowing: {}, revision: 1 };
    expect(
      requestOf('narrowConstraints', [{ entityRef: 'web' }, change]),
    ).toMatchObject({ path: '/constraints?entityRef=web', json: change });
    const [body, headers] = [{ entityRef: 'web' }, { 'idempotency-key': 'k' }];
    expect(requestOf('startDrill', [body, headers])).toMatchObject({
      json: body,
      headers,
    });
  });

  it('sends an empty body where an optional one is left out', () => {
    expect(requestOf('stopAll', []).json).toEqual({});
  });
});
