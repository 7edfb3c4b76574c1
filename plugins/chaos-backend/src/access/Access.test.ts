import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { Access } from './Access';

const hang = () => new Promise(() => {});

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it.each([
  ['catalog', { catalog: { getEntitiesByRefs: hang } }],
  ['permission policy', { permissions: { authorize: hang } }],
  ['sign-in service', { userInfo: { getUserInfo: hang } }],
])('grants nothing, and says why, while the %s hangs', async (name, hung) => {
  const access = new Access({
    auth: mockServices.auth(),
    userInfo: mockServices.userInfo(),
    permissions: mockServices.permissions(),
    catalog: catalogServiceMock(),
    settings: { administrators: [], servicePrincipals: [] },
    ...hung,
  });
  let outcome;
  access
    .requireRun(access.callerWith(mockCredentials.user()), {
      id: 'web',
      entityRef: 'component:default/web',
      owner: 'team-a',
    })
    .catch(error => (outcome = error));
  await jest.advanceTimersByTimeAsync(60_000);
  expect(outcome).toMatchObject({
    name: 'ServiceUnavailableError',
    message: expect.stringContaining(name),
  });
});
