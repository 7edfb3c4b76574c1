import { plain } from '../text/plain';

// Kubernetes draws the generated parts of a name from an alphabet without vowels.
const POD_SUFFIX = /-[b-df-hj-np-tv-xz2-9]{6,10}-[b-df-hj-np-tv-xz2-9]{5}$/;
// Two digits and a letter, so that neither `facade` nor `10001` is taken for a hash.
const HASH_SUFFIX = /-(?=(?:[a-f]*\d){2})(?=\d*[a-f])[\da-f]{5,10}$/;
const VERSION_SUFFIX = /-(?:v\d+(?:\.\d+)*|\d+\.\d+\.\d+)$/;
const WORD_LIKE_A_HASH = /-(?:ed25519|ed448|b2b2c)$/;

function withoutSuffix(name: string): string | undefined {
  if (WORD_LIKE_A_HASH.test(name)) return undefined;
  const suffix =
    POD_SUFFIX.exec(name) ??
    HASH_SUFFIX.exec(name) ??
    VERSION_SUFFIX.exec(name);
  return suffix?.index ? name.slice(0, suffix.index) : undefined;
}

/** The name in lower case, then with one suffix fewer each time: a real name is among them. */
export function nameForms(name: string): string[] {
  const forms: string[] = [];
  let form: string | undefined = plain(name)
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/\s+/g, '-');
  while (form !== undefined) {
    forms.push(form);
    form = withoutSuffix(form);
  }
  return forms;
}

/** A service's name without its letter case, version and pod hash. */
export function normaliseName(name: string): string {
  return nameForms(name).pop()!;
}

/** The name in lower case, with its suffixes. */
export function spellingOf(name: string): string {
  return nameForms(name)[0];
}
