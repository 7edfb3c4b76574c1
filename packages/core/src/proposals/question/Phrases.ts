import { wordsOf } from './spelled';

/** What stands in a pattern for the service that is asked about, and for any other. */
export const OWN = '@@';
export const OTHER = '@';
const TAKEN = '_';

export interface Word {
  text: string;
  service?: string;
  /** What patterns see. */
  shown: string;
}

/** The words of a question. Each is taken once, by the first pattern that fits it, and the rest can be told. */
export class Phrases {
  readonly words: Word[];

  constructor(question: string, own: string, known: string[]) {
    this.words = wordsOf(question).map(text => ({ text, shown: text }));
    // Longer names first: "user store" names no user, and "rate-limiter" no fault.
    const names = known.toSorted((a, b) => b.length - a.length);
    // A name as it is written comes before another's singular or plural.
    for (const spell of [String, singular])
      for (const id of names) this.name(id, id === own ? OWN : OTHER, spell);
  }

  private name(
    service: string,
    shown: string,
    spell: (name: string) => string,
  ): void {
    const parts = wordsOf(service);
    const name = spell(parts.join(' '));
    for (let at = 0; parts.length > 0 && at < this.words.length; at++) {
      const some = this.words.slice(at, at + parts.length);
      if (spell(some.map(word => word.shown).join(' ')) === name)
        this.words.splice(at, parts.length, { text: service, service, shown });
    }
  }

  /** Each place where the pattern fits whole words. */
  find(pattern: string): { words: Word[]; groups: string[] }[] {
    const text = ` ${this.words.map(word => word.shown).join(' ')} `;
    return [...text.matchAll(new RegExp(`(?<= )(?:${pattern})(?= )`, 'g'))].map(
      match => {
        const at = text.slice(1, match.index).split(' ').length - 1;
        return {
          words: this.words.slice(at, at + match[0].split(' ').length),
          groups: match.slice(1),
        };
      },
    );
  }

  /** Takes what fits, apart from names of services. `use` gets the words, then the pattern's groups. */
  take(pattern: string, use?: (...groups: string[]) => void): Word[] {
    return this.find(pattern).flatMap(({ words, groups }) => {
      use?.(textOf(words), ...groups);
      markTaken(words.filter(word => !word.service));
      return words;
    });
  }

  /** The runs of words that nothing took, without the filler at their ends. */
  left(filler: Set<string>): string[] {
    const counts = ({ shown }: Word): boolean => !filler.has(shown);
    return this.find('[^ _@,]+(?: [^ _@,]+)*')
      .map(({ words }) =>
        words.slice(words.findIndex(counts), words.findLastIndex(counts) + 1),
      )
      .filter(words => words.length > 0)
      .map(textOf);
  }
}

function singular(name: string): string {
  return name.replace(/(?<=\w{3})s$/, '');
}

export function textOf(words: Word[]): string {
  return words
    .map(word => word.text)
    .join(' ')
    .replaceAll(' ,', ',');
}

export function markTaken(words: Word[]): void {
  for (const word of words) word.shown = TAKEN;
}
