/** Joins the tabs to the address. */

import { candyTab } from "./match3/candy-tab";
import { offerPlaytest } from "./match3/example-playtest";
import { levelTab } from "./match3/level-tab";
import { playTab } from "./play/tab";
import { searchTab } from "./search/tab";
import { readLink, showLinkError } from "./shell/address";
import { offerContests } from "./shell/contest";
import { arrowTarget, find } from "./shell/dom";
import { chooseList, restoreList, wantList } from "./shell/own-list";
import { walksTab } from "./walks/tab";
import { wordsTab } from "./words/tab";
import { EngineWorker } from "./worker/engine";

// No control works until this is done, since following the link would undo what the user did.
await restoreList();

const engine = new EngineWorker();
const tabs = [wordsTab, playTab, searchTab, walksTab, candyTab, levelTab].map((tab) => tab(engine));
const buttons = tabs.map(({ address }) => find(`${address.tab}-tab`));
let current = tabs[0];

function open(chosen: number): void {
  current = tabs[chosen];
  tabs.forEach(({ address }, index) => (find(address.tab).hidden = index !== chosen));
  buttons.forEach((button, index) => {
    button.ariaSelected = String(index === chosen);
    button.tabIndex = index === chosen ? 0 : -1;
  });
  document.body.classList.toggle("uses-word-list", current?.address.usesWordList);
  current?.refresh();
}

function followLink(): void {
  const link = readLink();
  const linked = tabs.findIndex(({ address }) => address.tab === link.get("tab"));
  tabs[linked]?.address.read(link);
  open(Math.max(0, linked));
}

function undo(): void {
  current?.address.undo();
  current?.refresh();
}

buttons.forEach((button, index) => {
  button.onclick = () => {
    showLinkError("");
    open(index);
  };
  button.onkeydown = ({ key }) => {
    const next = arrowTarget(key, index, tabs.length, tabs.length);
    if (next === undefined || next === index) return;
    buttons[next]?.focus();
    buttons[next]?.click();
  };
});

onclick = ({ target }) => {
  if (!(target instanceof Element) || !current) return;
  if (target.matches(".retry")) current.refresh();
  if (target.matches(".undo")) undo();
};
onkeydown = (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  // A box of text has the browser's own undo.
  const isInText = document.activeElement?.matches(
    "textarea, input:not(.cursor, [type=radio], [type=checkbox], [type=file])",
  );
  if (!isUndo || isInText || !current) return;
  event.preventDefault();
  undo();
};
ononline = () => document.querySelector<HTMLElement>("section:not([hidden]) .retry")?.click();
find("words-english").onclick = async () => {
  await chooseList(undefined);
  current?.refresh();
};

find("not-started").remove();
offerContests(engine);
offerPlaytest();
find<HTMLAnchorElement>("licences").href = new URL("../pkg/PAGE-NOTICES.txt", import.meta.url).href;
for (const field of document.querySelectorAll<HTMLElement>("textarea, input")) {
  field.spellcheck = false;
}
for (const { address } of tabs) address.restore();
wantList(null);
onhashchange = followLink;
followLink();
