// Writes what the page needs before the engine has loaded, or apart from it. Run it after `bindgen`.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";

import { choices, initSync } from "./pkg/engine.js";

initSync({ module: readFileSync("pkg/engine_bg.wasm") });
writeFileSync("pkg/choices.json", choices());
copyFileSync("../crates/tilewise-requests/NOTICES.txt", "pkg/NOTICES.txt");
