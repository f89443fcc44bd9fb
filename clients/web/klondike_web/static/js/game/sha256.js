// SHA-256, as FIPS 180-4 defines it. Browsers withhold their own from pages on plain http.

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((other) => other >= number || number % other),
);
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) >>> 0;
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const rotate = (/** @type {number} */ word, /** @type {number} */ bits) =>
  (word >>> bits) | (word << (32 - bits));

/** @param {string} text @returns {string} the digest of its UTF-8, in hex */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);

  let hash = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, index) => message.getInt32(block + index * 4));
    for (let index = 16; index < 64; index++) {
      const [far, near] = [words[index - 15], words[index - 2]];
      const mixed =
        (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) +
        (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
      words[index] = (words[index - 16] + words[index - 7] + mixed) | 0;
    }
    const state = words.reduce(([a, b, c, d, e, f, g, h], word, round) => {
      const first =
        h +
        (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
        ((e & f) ^ (~e & g)) +
        ROUND_CONSTANTS[round] +
        word;
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }, hash);
    hash = hash.map((word, index) => (word + state[index]) >>> 0);
  }
  return hash.map((word) => word.toString(16).padStart(8, "0")).join("");
}
