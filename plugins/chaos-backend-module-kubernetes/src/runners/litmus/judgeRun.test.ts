import { judgeRun } from './judgeRun';

it.each([
  ['the pod is not ready', 'the pod is not ready'],
  ['{"source":"helper","reason":"exit status 1"}', 'exit status 1'],
  [
    '[{"source":"helper","reason":"qdisc kind is unknown.\\n :","target":"{}"}]',
    'qdisc kind is unknown.',
  ],
])('gives the cause of the error %s', (reason, cause) => {
  const result = { status: { experimentStatus: { errorOutput: { reason } } } };
  const { evidence } = judgeRun({ result, gone: [] }, []);
  expect(evidence.split('Litmus says: ')[1]).toBe(cause);
});
