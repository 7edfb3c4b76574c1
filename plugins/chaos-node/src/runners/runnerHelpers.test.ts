import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { drillIdIn, faultName } from './faultName';
import { curlCommands } from './requestManifest';
import { secondsUntil } from './secondsUntil';

describe('drillIdIn', () => {
  const drillId = randomUUID();

  it('reads the drill from our names', () => {
    expect(drillIdIn(faultName(drillId))).toBe(drillId);
    expect(drillIdIn(`${faultName(drillId)}-until-1`)).toBe(drillId);
  });

  it.each([
    'faultline-demo',
    `my-${faultName(drillId)}`,
    `${faultName(drillId)}0`,
  ])("takes a look-alike for somebody else's (%#)", name =>
    expect(drillIdIn(name)).toBeUndefined(),
  );
});

describe('secondsUntil', () => {
  it.each([new Date(0).toISOString(), 'soon'])(
    'refuses the deadline %s',
    deadline => expect(() => secondsUntil(deadline)).toThrow('has passed'),
  );
});

describe('curlCommands', () => {
  it('keeps a URL as one word of text in a shell', () => {
    const command = curlCommands({
      method: 'DELETE',
      urls: ["http://a.test/it's $HOME?a=1&b=2"],
    });
    const words = execFileSync('sh', [
      '-c',
      `printf '%s\\n' ${command}`,
    ]).toString();
    expect(words).toBe(
      'curl\n-X\nDELETE\nhttp://a.test/it%27s $HOME?a=1&b=2\n',
    );
  });
});
