import { loadUnderFault } from './measureLoad';

it("counts a script's requests by the routes that it asked for", () => {
  const group = (route, failed) => ({
    request: 0,
    route,
    sentAgoMs: 100,
    succeeded: 4 - failed,
    failed,
    latenciesMs: [5],
  });
  const tick = {
    at: 1000,
    durationMs: 500,
    groups: [group('GET /cart', 3), group('GET /home', 0)],
  };
  const mix = [{ service: 'web', method: 'GET', path: '/', script: 'browse' }];
  expect(
    loadUnderFault([tick], { start: 0, end: 1000 }, mix).routes,
  ).toMatchObject([
    { route: 'GET /cart', requests: 4, failures: 3 },
    { route: 'GET /home', requests: 4, failures: 0 },
  ]);
});
