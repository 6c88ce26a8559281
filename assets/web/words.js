// The table translates. It finds each sentence in these scripts, so `_` must be given a plain "string".

/** @type {{language: string, sentences: Record<string, string>, things: Record<string, string>, animals: string[]}} */
export const words = { language: "en", sentences: {}, things: {}, animals: [] };

export async function loadWords() {
  const path = location.pathname === "/watch" ? "/words.json?as=watcher" : "/words.json";
  Object.assign(words, await (await fetch(path)).json());
  document.documentElement.lang = words.language;
}

/**
 * @param {string} english
 * @param {Record<string, string | number>} [values]
 */
export function _(english, values = {}) {
  return (words.sentences[english] ?? english).replace(/\{(\w+)\}/g, (field, name) => String(values[name] ?? field));
}

/** @param {string | number} thing An animal, or a face. */
export function nameOf(thing) {
  return words.things[thing] ?? String(thing);
}
