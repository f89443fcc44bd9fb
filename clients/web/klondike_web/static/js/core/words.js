// The reader's language. A text is its own key in English; `make words` finds each call here that has a literal.
// Give translators whole sentences, with a name in braces for each value.

/** @import {Child} from "./dom.js" */
import { SITE_URL } from "./site.js";

const page = document.documentElement;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export const LANGUAGES = (page.dataset.languages ?? "en").split(" ");
/** For `Intl`: the language, as the reader's own region writes it. */
export let locale = "en";

/** @type {Record<string, string | Record<string, string>>} */
let words = {};
let pluralRules = new Intl.PluralRules("en");
let numbers = new Intl.NumberFormat("en");

/** @param {string} tag */
export async function loadLanguage(tag) {
  const english = { direction: "ltr", words: {} };
  const catalogue =
    tag === "en" ? english : await (await fetch(`${SITE_URL}/static/words/${tag}.json`)).json();
  const own = navigator.languages.find(
    (each) => /^[a-z]+-[A-Z]{2}$/.test(each) && each.startsWith(`${tag}-`),
  );
  locale = `${own ?? tag}-u-nu-latn`; // the cards and the clock have Latin digits
  [page.lang, page.dir, words] = [tag, catalogue.direction, catalogue.words];
  pluralRules = new Intl.PluralRules(tag);
  numbers = new Intl.NumberFormat(locale, { useGrouping: "min2" });
}

/** @param {string} text @param {Record<string, string | number>} [values] */
export function t(text, values) {
  return filled(String(words[text] ?? text), values);
}

/** For a text that means different things in different places.
 * @param {string} context @param {string} text @param {Record<string, string | number>} [values] */
export function tIn(context, text, values) {
  return filled(String(words[`${context}|${text}`] ?? text), values);
}

/** @param {string} one @param {string} many @param {number} count @param {Record<string, string | number>} [values] */
export function plural(one, many, count, values) {
  const forms = words[one] ?? { one, other: many };
  const form = words[one] ? pluralRules.select(count) : count === 1 ? "one" : "other";
  return filled(typeof forms === "string" ? forms : (forms[form] ?? forms.other), { count, ...values });
}

/** A text whose values may be elements. @param {string} text @param {Record<string, Child>} values @returns {Child[]} */
export function rich(text, values) {
  return String(words[text] ?? text)
    .split(/\{(\w+)\}/)
    .map((part, index) => {
      const value = values[part];
      if (index % 2 === 0) return part;
      return typeof value === "string" || typeof value === "number" ? shown(value) : value;
    });
}

/** Whole sentences, one after another. @param {...(string | false | null | undefined)} each */
export function sentences(...each) {
  return each.filter(Boolean).join(/^(ja|zh)/.test(locale) ? "" : " ");
}

/** @param {string} template @param {Record<string, string | number>} values */
function filled(template, values = {}) {
  return template.replace(/\{(\w+)\}/g, (_, name) => shown(values[name]));
}

/** Left alone, a value in another direction would reorder the words around it. @param {string | number} value */
function shown(value) {
  if (typeof value === "number") return numbers.format(value);
  return page.dir === "rtl" || RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
}
