// Made-up prose whose vocabulary has a long tail, so that a search index grows as it does on real text.
import { at, createRandom, times } from "./random.js";

const COMMON = `the a of to and in is for that with on when each by not it as from must be are this
  before after every only its task review change file test rule scope queue worker retry cache index
  request error record state owner branch build release limit token session schema payload`.split(/\s+/);
const SYLLABLES = "ba cor den el fi gan hu ix jo ker lam mo nur op pel qui ros sta tiv ul ven wo yar zed".split(" ");
const VOCABULARY_SIZE = 30_000;
const COMMON_SHARE = 0.55;

export type Text = ReturnType<typeof createText>;

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function createText(seed: number) {
  const random = createRandom(seed);
  const { next, pick, some } = random;
  const vocabulary = times(VOCABULARY_SIZE, () => some(2, 4, () => pick(SYLLABLES)).join(""));
  function word(): string {
    if (next() < COMMON_SHARE) return pick(COMMON);
    // Low ranks come up far more often than high ones.
    const rank = Math.floor(VOCABULARY_SIZE ** next());
    return at(vocabulary, rank - 1);
  }
  const words = (low: number, high: number) => some(low, high, word).join(" ");
  const sentence = () => `${capital(words(8, 20))}.`;
  return {
    ...random,
    word,
    words,
    sentence,
    name: () => pick(vocabulary),
    title: () => capital(words(3, 6)),
    prose: (low: number, high: number) => some(low, high, sentence).join(" "),
  };
}
