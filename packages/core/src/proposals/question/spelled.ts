const NUMBER_WORDS = 'one two three four five six seven eight nine ten'.split(
  ' ',
);
const UNIT =
  '(?:ms|(?:milli)?seconds?|secs?|minutes?|mins?|hours?|percent|times|cores?|requests?)\\b';
const EXCEED = '(?:exceed(?:s|ing)?|(?:go(?:es|ing)? )?(?:above|over))';
const OF_CALLS =
  '(?= (?:of )?(?:the |its |our |all )?(?:requests|calls|packets)\\b)';
const pattern = (source: string): RegExp => new RegExp(source, 'g');

/** In order. A "not" that only helps to name a fault or a limit goes here, so any other is an exclusion. */
const SPELLINGS: [RegExp, string | ((...groups: string[]) => string)][] = [
  [/(?<=\d)[,'_\u00a0\u202f](?=\d{3}(?!\d))/g, ''],
  [/(?<=\d),(?=\d)/g, '.'],
  [/(?<![\w.])\.(?=\d)/g, '0.'],
  [/\s+/g, ' '],
  [/\b(?:can(?:not|['’]?t)|unable to|fails? to)\b/g, 'can not'],
  [/\bwon['’]?t\b/g, 'will not'],
  [/\b(do|does|did|is|are|was|should|would|could|must)n['’]?t\b/g, '$1 not'],
  [/['’](?:s|d|ll|re|m)\b/g, ''],
  [/\bw\/o\b/g, 'without'],
  [/-+>|→/g, ' to '],
  [/<=?|≤/g, ' under '],
  [/>=?|≥/g, ' over '],
  [/±|\+\/?-/g, ' , jitter '],
  [/(?<!\w)!=?(?=\w)|!=|≠/g, ' not '],
  [/\bno longer\b(?! than)/g, 'not'],
  [
    pattern(
      `\\b(?:not?|never) (?:(?:(?:run|last|go) )?(?:more|longer) than|${EXCEED})\\b`,
    ),
    'at most',
  ],
  [
    /\b(?:not?|never) (?:(?:less|fewer) than|(?:drops? |falls? |go )?(?:below|under))\b/g,
    'at least',
  ],
  [
    /\b(?:(?:stop(?:s|ped)?|not|never) (?:answer|respond)(?:s|ing)?|no (?:answer|response)s?)\b/g,
    'unresponsive',
  ],
  [/\bnot (?:be )?(?:reach(?:able|ed)?|(?:connect|talk) to)\b/g, 'unreachable'],
  [
    /\b(?:not (?:available|working|running|up)|stops working)\b/g,
    'unavailable',
  ],
  [/\bnot resolv(?:e|ed|ing)\b/g, 'dns'],
  [/\bno (?:disk |free )?space(?: left)?\b/g, 'disk full'],
  [/, *(?=(at least|at most|under|below|above|within)\b)/g, ' '],
  [/([\d.]+)th percentile/g, 'p$1'],
  [
    pattern(`\\b(${NUMBER_WORDS.join('|')}) (?=${UNIT})`),
    (_, word) => `${NUMBER_WORDS.indexOf(word) + 1} `,
  ],
  [/\btwice\b(?! as| the)/g, '2 times'],
  [/\bhalf an? (second|minute|hour)\b/g, '0.5 $1'],
  [/\b(for|by|of|takes?|lasting|after) an? (second|minute|hour)\b/g, '$1 1 $2'],
  [pattern(`\\bhalf${OF_CALLS}`), '50%'],
  [pattern(`\\ba quarter${OF_CALLS}`), '25%'],
  [
    pattern(`\\b(?:1|one) in ([1-9]\\d*)${OF_CALLS}`),
    (_, count) => `${Number((100 / Number(count)).toFixed(1))}%`,
  ],
  [
    /\b(\d+(?:\.\d+)?)k\b/g,
    (_, amount) => `${Math.round(Number(amount) * 1000)}`,
  ],
  [
    /\b(\d+) ?m(?:in(?:ute)?s?)? ?(\d+) ?s(?:ec(?:ond)?s?)?\b/g,
    (_, minutes, seconds) => `${Number(minutes) * 60 + Number(seconds)} s`,
  ],
  [/\/ ?s(ec(ond)?)?\b/g, ' per second'],
  [/\/ ?m(in(ute)?)?\b/g, ' per minute'],
  // "503s" are errors, and no time.
  [/\b(429|50[0-4])s\b/g, '$1'],
];

/** Numbers, signs and idioms as the patterns expect them. */
export function spelled(question: string): string {
  return SPELLINGS.reduce(
    (text, [from, to]) => text.replace(from, to as string),
    question.normalize('NFC').toLocaleLowerCase('en-US'),
  );
}

/** Each break in a sentence is a comma, which no pattern crosses. */
export function wordsOf(text: string): string[] {
  return spelled(text)
    .replace(/[,;?!()]|\.(?=\s|$)|:(?= [^\d])| [-–—] /g, ' , ')
    .split(/[^\p{L}\p{M}\p{N}%.,]+|\.(?!\d)/u)
    .filter(Boolean);
}
