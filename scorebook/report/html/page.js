// Without this script, every section shows in turn. With it, the address's #fragment picks one.
"use strict";
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const home = () => one("main > section").id;
// A text from the page, in its language, with its {named} values filled in.
const say = (key, values) => JSON.parse(one("main").dataset.texts)[key].replace(/{(\w+)}/g, (_, name) => values[name]);
// Where the reader was on each entry of the history, so that Back returns there.
const places = new Map();
let entry;

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

// In lower case, and without accents or punctuation.
function fold(text) {
  const plain = { ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ß: "ss" };
  const letters = text.toLowerCase().normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");
  return letters.replace(/[øłđıæœß]/g, (letter) => plain[letter]);
}

function fragment() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return ""; // It has a stray %.
  }
}

const place = () => ({ scroll: scrollY, wanted: one("#find").value });

function route({ isTyping = false } = {}) {
  if (!history.state?.entry) history.replaceState({ entry: Math.random() }, "");
  entry = history.state.entry;
  const id = fragment(), target = document.getElementById(id), earlier = places.get(entry) ?? history.state.place;
  const links = all("main a").filter((link) => link.getAttribute("href") === "#" + id && !link.closest(".scripted"));
  const isProjecting = /^projector(-\d+)?$/.test(id), isGame = target?.matches("#games article");
  let shown = target?.closest("section:not(.scripted)") ?? one("main > section");
  if (isProjecting) shown = one("#projector");
  else if (id.startsWith("player-") && links.length) shown = showPlayer(id, links, target);
  for (const section of all("main > section")) section.hidden = section !== shown;
  for (const link of all("nav a")) link.ariaCurrent = link.hash === "#" + shown.id ? "page" : null;
  document.documentElement.classList.toggle("projecting", isProjecting);
  project(isProjecting ? Number(id.split("-")[1]) || 0 : null);
  if (earlier) one("#find").value = earlier.wanted;
  else if (!isTyping && (isGame || shown.matches(".scripted"))) one("#find").value = "";
  filter();
  if (shown.id === "player") one("#player h2").focus({ preventScroll: true });
  if (isGame && !earlier) target.scrollIntoView();
  else scrollTo(0, earlier?.scroll ?? 0);
}

// Every word typed must be in one name, or in one team's, in any order. Printing ignores the class.
function filter() {
  const words = one("#find").value.split(/[\s,]+/).map(fold).filter(Boolean);
  const fits = (name) => words.every((word) => fold(name.textContent).includes(word));
  const members = new Set(all("#standings .team").filter(fits).map((team) => team.closest("tr").id));
  const isWanted = (name) => fits(name) || members.has(name.getAttribute("href")?.slice(1));
  const items = all("#standings tbody tr, #seats tbody tr, #games article, #best li, #teams li");
  for (const item of items) {
    item.classList.toggle("unwanted", words.length > 0 && !all("th a, li a, b .team", item).some(isWanted));
  }
  for (const round of all(".round")) round.classList.toggle("unwanted", !one("article:not(.unwanted)", round));
  // With no award or team to show for that name, Awards stays whole.
  if (!one("#best li:not(.unwanted), #teams li:not(.unwanted)")) {
    for (const item of all("#awards li")) item.classList.remove("unwanted");
  }
  for (const card of all("#best, #teams")) card.classList.toggle("unwanted", !one("li:not(.unwanted)", card));
  const here = items.filter((item) => !item.closest("section").hidden);
  const found = here.filter((item) => !item.matches(".unwanted"));
  one("#nobody").textContent = here.length && !found.length ? say("nobody") : "";
  return found;
}

// The player's page is put together from their row, their seats, their awards and their games.
function showPlayer(id, links, row) {
  const within = (selector) => [...new Set(links.map((link) => link.closest(selector)).filter(Boolean))];
  const back = Object.assign(make("a", "", "← " + say("everyone")), { href: "#" + home() });
  const parts = [back, Object.assign(make("h2", "", links[0].textContent), { tabIndex: -1 })];
  if (row) {
    const headers = all("#standings th[class]:not(.wide)"), cells = all("td:not(.wide)", row);
    const gaps = Object.entries(row.dataset).filter(([key]) => key.startsWith("gap"));
    const facts = [
      ...cells.map((cell, n) => [headers[n].textContent, cell.textContent]),
      ...gaps.map(([, gap]) => gap.split("=")),
    ];
    const fact = ([name, value]) => make("div", "", make("b", "", value), make("small", "", name));
    parts.push(...all("th small", row).map((note) => note.cloneNode(true)));
    parts.push(make("div", "facts", ...facts.filter(([, value]) => value).map(fact)));
  }
  for (const seat of within("#seats tr")) parts.push(make("p", "next", say("next", { seat: seat.dataset.next })));
  for (const game of within("#games article")) parts.push(...all(".send", game).map((link) => link.cloneNode(true)));
  for (const award of within("#best li")) parts.push(make("p", "award", one("span", award).textContent));
  const games = within("#games li").map((seat) => {
    const line = seat.cloneNode(true);
    one("b", line).replaceChildren(one("h3 a", seat.closest("article")).cloneNode(true));
    for (const share of all(".share", line)) {
      if (share.dataset.player === id) one("data", line).textContent = share.dataset.value;
      else share.remove();
    }
    return line;
  });
  if (games.length) parts.push(make("article", "", make("ol", "", ...games)));
  if (row?.dataset.working) {
    const summary = make("summary", "", say("total"));
    parts.push(Object.assign(make("details", "", summary, row.dataset.working), { open: !one("main.circuit") }));
  }
  one("#player").replaceChildren(...parts);
  return one("#player");
}

async function copyStandings() {
  const lines = all("#standings tbody tr").map((row) => {
    const [rank, name, total] = [".rank", "a", ".total"].map((selector) => one(selector, row).textContent);
    return `${rank}${rank === "–" ? "" : "."} ${name} ${total}`;
  });
  const text = [...all("h1, #status, #provisional").map((line) => line.textContent.trim()), ...lines].join("\n");
  one(".actions textarea")?.remove();
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const box = Object.assign(make("textarea", "", text), { readOnly: true, ariaLabel: say("asText") });
    one(".actions").append(box);
    box.select();
    isCopied = document.execCommand("copy");
    if (isCopied) box.remove();
  }
  one("#copied").textContent = say(isCopied ? "copied" : "notCopied");
}

function search() {
  // Setting location.hash would take the focus out of the box.
  if (!one("#player").hidden || one("#awards")?.hidden === false) {
    places.set(entry, { ...place(), wanted: "" });
    history.pushState(null, "", "#" + home());
    route({ isTyping: true });
  } else {
    filter();
  }
}

// The listeners are on the window, since the projector replaces the page's parts with a newer file's.
function start() {
  if (sendToProjector()) return;
  document.documentElement.classList.add("js");
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => places.set(entry, place()));
  addEventListener("beforeunload", () => history.replaceState({ entry, place: place() }, ""));
  addEventListener("hashchange", () => route());
  addEventListener("input", search);
  addEventListener("click", ({ target }) => target.id === "copy" && copyStandings());
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.id === "find") filter()[0]?.querySelector("a")?.click();
  });
  listenAsProjector();
  route();
}
