import { ConfigReader } from '@backstage/config';
import { describeWith, sharedPath } from '@faultline/test-support';
import fc from 'fast-check';
import { readFile } from 'node:fs/promises';
import { CsvIncidentSource } from '../../incidents/CsvIncidentSource';
import { formatIncidentCsv } from './formatIncidentCsv';
import { readIncidentCsv } from './readIncidentCsv';

const HEADER = 'timestamp,service,type,severity,request_volume\n';
const ROW = '2026-03-04T15:30:00Z,cart,latency,high,12500\n';
const read = async (text, options?) =>
  readIncidentCsv(Buffer.from(text), options);
const timesOf = async (times, options?) =>
  (
    await read(
      HEADER + times.map(time => `"${time}",cart,error,low,\n`).join(''),
      options,
    )
  ).incidents.map(each => each.at);

it.each([
  ['as ChaosRank writes it', HEADER + ROW],
  [
    'with a byte order mark and CRLF',
    `\uFEFF${HEADER}${ROW}`.replaceAll('\n', '\r\n'),
  ],
  ['without a last line break', HEADER + ROW.trim()],
  [
    'under a title, with empty rows',
    `The 19" rack,,\n\n${HEADER},,,,\n${ROW}\n`,
  ],
  [
    'from a German spreadsheet',
    'sep=;\nTimestamp;Service;Type;Severity;Request Volume\n04.03.2026 15:30;cart;Latency;HIGH;12.500\n',
  ],
  [
    'with tabs and other columns',
    'Note\tService name\tPriority\tDate\tTime\tType\tRequests\n\tcart\tSEV-2\t2026-03-04\t3:30 PM\tlatency\t12 500\n',
  ],
  [
    'with spaces and quotes',
    'timestamp, service, type, severity, request_volume\n "Mar 4, 2026 15:30", "cart", latency , P2, "12,500"\n',
  ],
])('reads a file %s', async (_, text) => {
  expect(await read(text)).toEqual({
    incidents: [
      {
        id: expect.any(String),
        at: '2026-03-04T15:30:00.000Z',
        service: 'cart',
        type: 'latency',
        severity: 'high',
        requestVolume: 12_500,
      },
    ],
    skippedRows: 0,
    warnings: [],
  });
});

it.each([
  '2026-03-04 15:30',
  '2026-03-04T21:00:00+05:30',
  '2026-03-04T12:00:00.000-0330',
  '2026-03-04 15:30:00 +0000 UTC',
  '2026/3/4 15:30:00 UTC',
  '20260304T153000Z',
  'Wed, 04 Mar 2026 15:30:00 GMT',
  'March 4th, 2026 at 3:30 p.m.',
  '4-Mar-26 15:30',
  '1772638200',
  '1772638200000',
  '46085.6458333',
  '1772638200000000000',
  '04/Mar/26 3:30 PM',
  '04/Mar/2026:16:30:00 +0100',
  '2026-Mar-04 15:30',
  '2026-03-04 07:30:00 PST',
  'Mar 4, 2026 4:30 PM CET',
  '2026-03-04 10:30 ET',
  '2026-03-04 16:30:00 Europe/Berlin',
  '2026-03-04T16:30:00+01:00[Europe/Berlin]',
  '2026-03-04 16:30:00 +0100 CET',
  'Wed Mar  4 10:30:00 EST 2026',
  'Wed Mar 04 2026 16:30:00 GMT+0100 (Central European Standard Time)',
])('reads the time %s', async time => {
  expect(await timesOf([time])).toEqual(['2026-03-04T15:30:00.000Z']);
});

it('applies the time zone only to times without one', async () => {
  expect(
    await timesOf(['2026-07-01 12:00', '2026-07-01T12:00Z'], {
      timeZone: 'Europe/Berlin',
    }),
  ).toEqual(['2026-07-01T10:00:00.000Z', '2026-07-01T12:00:00.000Z']);
});

it('takes the meaning of CST that the time zone has', async () => {
  expect(
    await timesOf(['2026-01-05 08:00 CST'], { timeZone: 'Asia/Shanghai' }),
  ).toEqual(['2026-01-05T00:00:00.000Z']);
});

const gistOf = ({ incidents }) =>
  incidents.map(({ at, service, type, severity, open }) =>
    [at.slice(5, 16), service, type, severity, open && 'open']
      .filter(Boolean)
      .join(' '),
  );

it.each([
  [
    'PagerDuty',
    `id,description,service_name,created_on,resolved_on,priority,urgency
Q1,Seats time out,seats,2026-05-02T10:00:00+02:00,2026-05-02T11:00:00+02:00,P1,high
Q2,5xx at the gate,gate,2026-05-03T10:00:00+02:00,,,high`,
    ['05-02T08:00 seats timeout critical', '05-03T08:00 gate error high open'],
  ],
  [
    'Jira',
    `Summary,Issue Type,Status,Priority,Created,Component/s,Component/s,Labels,Labels,Custom field (Affected services)
Slow search,Incident,Done,Highest,02/May/26 8:00 AM,seats,gate,a,b,
Errors,Incident,In Progress,Lowest,03/May/26 8:00 PM,,,,,bar`,
    [
      '05-02T08:00 seats latency critical',
      '05-02T08:00 gate latency critical',
      '05-03T20:00 bar error low open',
    ],
  ],
  [
    'Opsgenie',
    `TinyId,Message,Status,CreatedAt,Priority,Entity,Tags
1,Timeout,closed,1777708800000,P2,,"eu, service:seats,service:bar"
2,Disk full,open,1777795200000,P5,gate,`,
    [
      '05-02T08:00 seats timeout high',
      '05-02T08:00 bar timeout high',
      '05-03T08:00 gate other low open',
    ],
  ],
  [
    'ServiceNow',
    `Number,Opened,Short description,Configuration item,Category,Priority,State
INC1,2026-05-02 08:00:00,Seats are slow,seats,Software,2 - High,Resolved
INC2,2026-05-03 08:00:00,Printer,gate,Hardware,5 - Planning,On Hold`,
    ['05-02T08:00 seats latency high', '05-03T08:00 gate hardware low open'],
  ],
])("reads %s's own export", async (_, text, expected) => {
  const result = await read(`${text}\n`);
  expect([gistOf(result), result.warnings]).toEqual([expected, []]);
});

it.each([
  [
    'critical',
    [
      'Highest',
      '1 - Critical',
      'Severity 1',
      'Critical (P2)',
      'SEV0',
      'Very high',
    ],
  ],
  [
    'high',
    ['Priority 2', 'Sev 2: Major', '1 - High', 'P2 - Today', 'High priority'],
  ],
  ['medium', ['3 - Moderate', 'Normal', 'S3']],
  ['low', ['Lowest', '4 - Low', 'Level 5']],
])('knows the words for %s', async (severity, words) => {
  const { incidents, warnings } = await read(
    HEADER + words.map(word => `2026-03-04,cart,error,${word},\n`).join(''),
  );
  expect([incidents.map(each => each.severity), warnings]).toEqual([
    words.map(() => severity),
    [],
  ]);
});

it.each(['Not critical', 'P10', '24h'])(
  'does not guess the severity %s',
  async word => {
    const { warnings } = await read(
      `${HEADER}2026-03-04,cart,error,${word},\n`,
    );
    expect(warnings).toEqual([expect.stringContaining(`"${word}" is unknown`)]);
  },
);

it.each([
  '"gate, seats"',
  'gate; seats',
  '"gate\nseats"',
  '"[""gate"",""seats""]"',
])('gives an incident to each service in %j', async cell => {
  const { incidents } = await read(`${HEADER}2026-03-04,${cell},error,low,\n`);
  expect(incidents.map(each => each.service)).toEqual(['gate', 'seats']);
});

it("takes the user's word for columns and severities", async () => {
  const text = 'Beginn;Dienst;Stufe;Größe\n04.03.2026 15:30;kasse;Rot;1\n';
  const columns = { timestamp: 'Beginn', service: 'dienst', severity: 'Stufe' };
  const severities = new Map([['rot', 'critical']]);
  expect(gistOf(await read(text, { columns, severities }))).toEqual([
    '03-04T15:30 kasse other critical',
  ]);
  await expect(
    read(text, { columns: { ...columns, type: 'Art' } }),
  ).rejects.toThrow('no column for type ("Art")');
});

it('says that a file holds no incident', async () => {
  expect((await read(HEADER)).warnings).toEqual([
    expect.stringContaining('no incident'),
  ]);
});

it('tells day from month by the other rows or the option, and never guesses', async () => {
  expect((await timesOf(['03/04/2026', '25/04/2026']))[0]).toMatch(
    '2026-04-03',
  );
  expect((await timesOf(['03/04/2026', '04/25/2026']))[0]).toMatch(
    '2026-03-04',
  );
  expect(
    (await timesOf(['03/04/2026'], { dateOrder: 'month-first' }))[0],
  ).toMatch('2026-03-04');
  await expect(timesOf(['03/04/2026'])).rejects.toThrow(
    /Line 2: "03\/04\/2026".*dateOrder/,
  );
  await expect(
    timesOf(['25/04/2026', '04/25/2026', '03/04/2026']),
  ).rejects.toThrow('Line 4');
});

it('reports each row that it cannot read with its line, and reads the others', async () => {
  const { incidents, warnings } = await read(
    [
      'Incidents',
      'timestamp,service,type,severity,request_volume,note',
      '2026-03-04,cart,error,low,,"two\nlines"',
      '',
      '2026-02-30,cart,error,low',
      '2026-03-04 10:00 CST,cart,error,low',
      '2026-03-04,,error,low',
      '2026-03-04,cart',
      '2026-03-04,cart,error,low,12,500,note',
      '2026-03-04,cart,error,dire,lots',
      '',
    ].join('\r\n'),
  );
  expect(incidents).toHaveLength(2);
  expect(warnings).toEqual(
    [
      /^Line 6 .*2026-02-30/,
      /^Line 7 .*CST.*several time zones/,
      /^Line 8 .*no service/,
      /^Line 9 .*2 of 6/,
      /^Line 10 .*more than 6/,
      /^Line 11: .*dire/,
      /^Line 11: .*lots/,
    ].map(pattern => expect.stringMatching(pattern)),
  );
});

it.each([
  ['', 'not a CSV file of incidents'],
  ['{"data": []}', 'not a CSV file of incidents'],
  [Buffer.from(HEADER + ROW, 'utf16le'), 'UTF-8'],
  ['timestamp,service,type\n', 'no column for severity'],
  [
    'timestamp,service,type,severity,Service\n',
    'two columns are named "service"',
  ],
  [`${HEADER}${ROW}2026-03-04,"cart`, 'Line 3: a quote is never closed'],
  [
    'timestamp,service,type,severity\n2026-03-04,cart,error,criti',
    'middle of line 2',
  ],
  [`${HEADER}${ROW}2026-03-04T1`, 'middle of line 3'],
  [`${HEADER}${ROW}2026-03-04,cart,error,crit ic`, 'middle of line 3'],
  [
    `${HEADER}yesterday,cart,error,low\n`,
    'No row of the file can be read. Line 2',
  ],
])('refuses the file %j', async (text, message) => {
  await expect(read(text)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

it('keeps ids when rows are added above, and tells equal rows apart', async () => {
  const idsOf = async text => (await read(text)).incidents.map(each => each.id);
  const before = await idsOf(HEADER + ROW + ROW);
  expect(new Set(before).size).toBe(2);
  expect(
    (await idsOf(`${HEADER}2026-01-01,ads,error,low\n${ROW}${ROW}`)).slice(1),
  ).toEqual(before);
});

it('reads back whatever it writes, and writes no formula', async () => {
  const name = fc
    .string({ minLength: 1 })
    .filter(text => text === text.trim() && !/^['[]|[,;|]/.test(text));
  await fc.assert(
    fc.asyncProperty(name, async service => {
      const incident = {
        at: '2026-03-04T15:30:00.000Z',
        service,
        type: 'error',
        severity: 'low',
      };
      const csv = formatIncidentCsv([incident]);
      expect(csv).not.toMatch(/Z,"?[=+@-]/);
      expect((await read(csv)).incidents).toMatchObject([incident]);
    }),
    { seed: 1, examples: [['=1+1'], ['a "b"']] },
  );
});

it('names a file that is missing', async () => {
  const source = new CsvIncidentSource(
    new ConfigReader({ path: 'absent.csv' }),
  );
  await expect(source.read({}, new AbortController().signal)).rejects.toThrow(
    'absent.csv cannot be read (ENOENT)',
  );
});

describeWith({ shared: true }, "ChaosRank's files", () => {
  it.each([
    'social-network/social_network_incidents.csv',
    'examples/seed_incidents.csv',
  ])('reads %s without loss', async file => {
    const text = await readFile(sharedPath('data/ranking', file), 'utf8');
    const { incidents, warnings } = await read(text);
    expect(warnings).toEqual([]);
    expect(formatIncidentCsv(incidents).trim()).toBe(
      text.replaceAll('\r', '').trim(),
    );
  });
});
