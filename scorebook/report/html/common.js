// What an event's page and a club's site share: the views, the search and the history.
// Without scripts, every section shows in turn. With them, the address's #fragment picks one.
// Each page defines viewOf(id, target), which gives any section that it puts together for that fragment.
"use strict";
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const home = () => one("main > section").id;
const given = (key) => JSON.parse(one("main").dataset[key]);
// A text from the page, in its language, with its {named} values filled in.
const say = (key, values) => given("texts")[key].replace(/{(\w+)}/g, (_, name) => values[name]);
const linksTo = (href) => all("a").filter((link) => link.getAttribute("href") === href);
// Where the reader was on each entry of the history, so that Back returns there.
const places = new Map();
let entry, lastUsed, atClick;

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const linkTo = (href, text) => Object.assign(make("a", "", text), { href });
const heading = (text) => Object.assign(make("h2", "", text), { tabIndex: -1 });
const facts = (pairs) =>
  make("div", "facts", ...pairs.filter(([, value]) => value).map(([name, value]) => make("div", "", make("b", "", value), make("small", "", name))));

// In lower case, and without accents or punctuation.
function fold(text) {
  const plain = { ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ß: "ss" };
  const letters = text.toLowerCase().normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");
  return letters.replace(/[øłđıæœß]/g, (letter) => plain[letter]);
}

// A link to a player's former name stands for theirs.
function fragment() {
  try {
    const id = decodeURIComponent(location.hash.slice(1));
    return given("aliases").find((alias) => alias.link === id && !linksTo("#" + id).length)?.player ?? id;
  } catch {
    return ""; // It has a stray %.
  }
}

const place = () => ({ scroll: scrollY, wanted: one("#find").value, link: lastUsed });

function route({ isTyping = false } = {}) {
  if (!history.state?.entry) history.replaceState({ entry: Math.random() }, "");
  entry = history.state.entry;
  const id = fragment(), target = document.getElementById(id), earlier = places.get(entry) ?? history.state.place;
  const shown = viewOf(id, target) ?? target?.closest("section:not(.scripted)") ?? one("main > section");
  const isCard = target?.matches("article"), title = one("h2[tabindex]", shown);
  for (const section of all("main > section")) section.hidden = section !== shown;
  for (const link of all("nav a")) {
    if (link.hash === "#" + shown.id) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  document.title = [title, one("h1")].filter(Boolean).map((part) => part.textContent).join(" · ");
  if (earlier) one("#find").value = earlier.wanted;
  else if (!isTyping && (isCard || shown.matches(".scripted"))) one("#find").value = "";
  filter();
  lastUsed = earlier?.link;
  atClick = null;
  ((lastUsed && linksTo(lastUsed.href)[lastUsed.number]) || title)?.focus({ preventScroll: true });
  document.documentElement.style.scrollPaddingTop = one("nav").offsetHeight + 8 + "px"; // The tabs may wrap.
  if (isCard && !earlier) target.scrollIntoView();
  else scrollTo(0, earlier?.scroll ?? 0);
}

// Every word typed must be in one name, one former name or one team's, in any order. Printing ignores the class.
function filter() {
  const words = one("#find").value.split(/[\s,]+/).map(fold).filter(Boolean);
  const fits = (text) => words.every((word) => fold(text).includes(word));
  const teams = words.length ? all("#teams li").filter((team) => fits(one(".team", team).textContent)) : [];
  const players = new Set([
    ...all(".ranking .team").filter((team) => fits(team.textContent)).map((team) => team.closest("tr").id),
    ...given("aliases").filter((alias) => fits(alias.name)).map((alias) => alias.player),
  ]);
  const isWanted = (name) => fits(name.textContent) || players.has(name.getAttribute("href").slice(1));
  const items = all(".searched tbody tr, .searched article");
  for (const item of items) item.classList.toggle("unwanted", words.length > 0 && !all("th a, li a", item).some(isWanted));
  for (const round of all(".round")) round.classList.toggle("unwanted", !one("article:not(.unwanted)", round));
  const here = items.filter((item) => !item.closest("section").hidden), isFound = (item) => !item.matches(".unwanted");
  const lines = here.length ? teams.map((team) => team.dataset.standing) : [];
  if (here.length && !here.some(isFound)) lines.push(say(items.some(isFound) ? "elsewhere" : "nobody"));
  one("#found").textContent = lines.join(" ");
  return here.filter(isFound);
}

function search() {
  if (one(".searched:not([hidden])")) return filter();
  // Setting location.hash would take the focus out of the box.
  places.set(entry, { ...place(), wanted: "" });
  history.pushState(null, "", "#" + home());
  route({ isTyping: true });
}

// The listeners are on the window, since the projector replaces the page's parts with a newer file's.
function start() {
  document.documentElement.classList.add("js");
  history.scrollRestoration = "manual";
  // A link leads to a new entry, which has no state yet. Firefox has by then scrolled to its target.
  addEventListener("popstate", ({ state }) => places.set(entry, (!state && atClick) || place()));
  addEventListener("beforeunload", () => history.replaceState({ entry, place: place() }, ""));
  addEventListener("hashchange", () => route());
  addEventListener("input", search);
  addEventListener("click", ({ target }) => {
    const link = target.closest("a"), href = link?.getAttribute("href");
    if (link) lastUsed = { href, number: linksTo(href).indexOf(link) };
    atClick = place();
  });
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.id === "find") filter()[0]?.querySelector("a")?.click();
  });
  route();
}
