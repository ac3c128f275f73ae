/** Joins the tabs to the address. */

import { readLink } from "./address";
import { candyTab } from "./candy";
import { offerContests } from "./contest";
import { arrowTarget, find } from "./dom";
import { Engine } from "./engine";
import { offerPlaytest } from "./playtest";
import { walksTab } from "./walks";
import { wordsTab } from "./words";

const engine = new Engine();
const tabs = [wordsTab(engine), walksTab(engine), candyTab(engine)];
const buttons = tabs.map(({ address }) => find(`${address.tab}-tab`));

function open(chosen: number): void {
  tabs.forEach(({ address }, index) => (find(address.tab).hidden = index !== chosen));
  buttons.forEach((button, index) => {
    button.ariaSelected = String(index === chosen);
    button.tabIndex = index === chosen ? 0 : -1;
  });
  tabs[chosen]?.refresh();
}

function followLink(): void {
  const link = readLink();
  for (const { address } of tabs) address.read(link);
  const linked = tabs.findIndex(({ address }) => address.tab === link.get("tab"));
  open(Math.max(0, linked));
}

buttons.forEach((button, index) => {
  button.onclick = () => open(index);
  button.onkeydown = ({ key }) => {
    const next = arrowTarget(key, index, tabs.length, tabs.length);
    if (next === undefined || next === index) return;
    buttons[next]?.focus();
    open(next);
  };
});
offerContests(engine);
offerPlaytest();
find<HTMLAnchorElement>("licences").href = new URL("../pkg/NOTICES.txt", import.meta.url).href;
for (const field of document.querySelectorAll<HTMLElement>("textarea, input"))
  field.spellcheck = false;
onhashchange = followLink;
followLink();
