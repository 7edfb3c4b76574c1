import {
  AppliedFault,
  CALL_FAULTS,
  CallFault,
  SweepTrace,
} from '@faultline/plugin-chaos-common';

const FAULT_FLAG = new RegExp(
  `^(.+?) *(?:->|→) *(.+?): *(${CALL_FAULTS.join('|')})(?: +(.+))?$`,
);

function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text)
    ? text
    : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** `start` is the command that runs the whole sweep, word by word. */
export function replayCommand(
  start: string[],
  { route, faults, calls }: SweepTrace,
): string {
  const flags = faults.flatMap(({ from, to, kind, operation }) => [
    '--fault',
    `${from} -> ${to}: ${kind}${operation ? ` ${operation}` : ''}`,
  ]);
  if (
    calls.some(
      ({ fault, effect }) => fault === 'lost-reply' && effect !== 'read',
    )
  )
    flags.push('--lose-write-replies');
  return [...start, '--route', route, ...flags].map(shellWord).join(' ');
}

export function parseFaultFlag(text: string): AppliedFault | undefined {
  const [, from, to, kind, operation] = FAULT_FLAG.exec(text.trim()) ?? [];
  return from
    ? { from, to, kind: kind as CallFault, ...(operation && { operation }) }
    : undefined;
}
