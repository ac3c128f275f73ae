// Writes what the package and the page need beside the engine. Run it after `bindgen`.

import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { choices, initSync } from "./pkg/engine.js";

/** The licences of the packages that the page takes code from. */
const BUNDLED_IN_PAGE = ["idb-keyval/LICENCE", "smol-toml/LICENSE"];

const lines = (file) => readFileSync(file, "utf8").split("\n");

/**
 * For each word: how many letters to cut from the end of the one before, as the character so many
 * places after "0"; the letters to add; and "!" if it is an everyday word. The same endings then give the
 * same text, so this compresses to under half of what the plain list does.
 */
function frontCoded(sortedWords, everyday) {
  const coded = sortedWords.map((word, index) => {
    const before = sortedWords[index - 1] ?? "";
    let shared = 0;
    while (shared < before.length && word[shared] === before[shared]) shared += 1;
    const cut = String.fromCharCode("0".charCodeAt(0) + before.length - shared);
    return cut + word.slice(shared) + (everyday.has(word) ? "!" : "");
  });
  return coded.join("");
}

const everyday = new Set(lines("../crates/tilewise/lists/common-english.txt"));
writeFileSync("pkg/english.txt", frontCoded(lines("pkg/sorted-words.txt"), everyday));

initSync({ module: readFileSync("pkg/engine_bg.wasm") });
writeFileSync("pkg/choices.json", choices());

const notices = readFileSync("../crates/tilewise-requests/NOTICES.txt", "utf8");
const bundled = BUNDLED_IN_PAGE.map(
  (file) => `\n${dirname(file)}\n\n${readFileSync(`node_modules/${file}`)}`,
);
writeFileSync("pkg/NOTICES.txt", notices);
writeFileSync("pkg/PAGE-NOTICES.txt", notices + bundled.join(""));
