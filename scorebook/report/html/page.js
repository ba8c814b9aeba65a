// Without this script, every section shows in turn. With it, the address's #fragment picks one.
"use strict";
const ROWS_PROJECTED = 10, SECONDS_PROJECTED = 10;
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const sections = all("main > section"), search = one("#find");
let turning;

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

function route() {
  clearTimeout(turning);
  const id = decodeURIComponent(location.hash.slice(1)), target = document.getElementById(id);
  const links = all("main a").filter((link) => link.getAttribute("href") === "#" + id && !link.closest(".scripted"));
  let shown = target?.closest("section") ?? sections[0];
  if (id.startsWith("projector")) shown = project(Number(id.split("-")[1]) || 0);
  else if (id.startsWith("player-") && links.length) shown = showPlayer(links, target);
  document.documentElement.classList.toggle("projecting", shown.id === "projector");
  for (const section of sections) section.hidden = section !== shown;
  for (const link of all("nav a")) link.ariaCurrent = link.hash === "#" + shown.id ? "page" : null;
  if (target?.matches("article")) search.value = "";
  filter();
  if (target?.matches("article")) target.scrollIntoView();
  else if (id && id !== sections[0].id) scrollTo(0, 0);
}

function filter() {
  const wanted = fold(search.value);
  const items = all("#standings tbody tr, #seats tbody tr, #games article");
  for (const item of items) {
    item.hidden = wanted !== "" && !all("th a, li a", item).some((link) => fold(link.textContent).includes(wanted));
  }
  for (const round of all(".round")) round.hidden = !one("article:not([hidden])", round);
  const here = items.filter((item) => !item.closest("section").hidden);
  one("#nobody").textContent = here.length && here.every((item) => item.hidden) ? "Nobody here has that name." : "";
  return here.filter((item) => !item.hidden);
}

// The player's page is put together from their row, their seats and their games.
function showPlayer(links, row) {
  const within = (selector) => links.map((link) => link.closest(selector)).filter(Boolean);
  const back = Object.assign(make("a", "", "← Everyone"), { href: "#" + sections[0].id });
  const heading = Object.assign(make("h2", "", links[0].textContent), { tabIndex: -1 });
  const parts = [back, heading];
  if (row) {
    const headers = all("#standings th[class]:not(.wide)"), cells = all("td:not(.wide)", row);
    const facts = cells.map((cell, n) => [headers[n].textContent, cell.textContent]);
    facts.push(["To catch the leader", row.dataset.catch]);
    const fact = ([name, value]) => make("div", "", make("b", "", value), make("small", "", name));
    parts.push(...all("small", row).map((note) => note.cloneNode(true)));
    parts.push(make("div", "facts", ...facts.filter(([, value]) => value).map(fact)));
    if (row.dataset.working) parts.push(make("p", "", row.dataset.working));
  }
  for (const seat of within("#seats tr")) {
    const [board, power] = all("td", seat).map((cell) => cell.textContent);
    const round = one("#seats h2").textContent.split(":")[0], word = one("#seats .figure").textContent;
    parts.push(make("p", "next", `Next: ${round}, ${word} ${board}` + (power ? `, ${power}` : "")));
  }
  const games = within("#games li").map((seat) => {
    const line = seat.cloneNode(true);
    one("b", line).replaceChildren(one("h3 a", seat.closest("article")).cloneNode(true));
    return line;
  });
  if (games.length) parts.push(make("article", "", make("ol", "", ...games)));
  one("#player").replaceChildren(...parts);
  requestAnimationFrame(() => heading.focus({ preventScroll: true }));
  return one("#player");
}

function project(number) {
  const pages = all("#standings, #seats").flatMap((section) => {
    const rows = all("tbody tr", section), title = one("h2", section)?.textContent ?? "Standings";
    const count = Math.ceil(rows.length / (2 * ROWS_PROJECTED)), size = Math.ceil(rows.length / count);
    return Array.from({ length: count }, (_, n) => ({ section, title, rows: rows.slice(n * size, (n + 1) * size) }));
  });
  if (!pages.length) return one("#projector");
  const current = number % pages.length, { section, title, rows } = pages[current];
  const half = rows.length > ROWS_PROJECTED ? Math.ceil(rows.length / 2) : rows.length;
  const tables = [rows.slice(0, half), rows.slice(half)].filter((part) => part.length).map((part) => {
    const copies = part.map((row) => Object.assign(row.cloneNode(true), { hidden: false }));
    copies.forEach((row) => row.removeAttribute("id"));
    return make("table", "", one("thead", section).cloneNode(true), make("tbody", "", ...copies));
  });
  const help = make("small", "", `Page ${current + 1} of ${pages.length} · ← → to turn · Esc to leave`);
  const projector = one("#projector");
  projector.replaceChildren(make("h2", "", title, help), make("div", "", ...tables));
  projector.turn = (step) => location.replace("#projector-" + ((current + step + pages.length) % pages.length));
  turning = setTimeout(turnAndReload, SECONDS_PROJECTED * 1000);
  return projector;
}

// Reloading is how a new file is picked up. On a site, a failed reload would leave an error on the wall.
async function turnAndReload() {
  const isThere = () => fetch(location.href, { cache: "reload" }).then((reply) => reply.ok, () => false);
  const canReload = location.protocol === "file:" || (await isThere());
  one("#projector").turn(1);
  if (canReload) location.reload();
  else route();
}

async function copyStandings() {
  const lines = all("#standings tbody tr").map((row) => {
    const [rank, name, total] = [".rank", "a", ".total"].map((selector) => one(selector, row).textContent);
    return `${rank}${rank === "–" ? "" : "."} ${name} ${total}`;
  });
  const text = [...all("h1, #status, #provisional").map((line) => line.textContent.trim()), ...lines].join("\n");
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const box = document.body.appendChild(make("textarea", "", text));
    box.select();
    document.execCommand("copy");
    box.remove();
  }
  one("#copied").textContent = "Copied.";
}

document.documentElement.classList.add("js");
addEventListener("hashchange", route);
addEventListener("keydown", ({ key }) => {
  if (one("#projector").hidden) return;
  if (key === "Escape") location.hash = sections[0].id;
  if (key === "ArrowRight" || key === "ArrowLeft") one("#projector").turn(key === "ArrowLeft" ? -1 : 1);
});
search.addEventListener("input", () => {
  if (!one("#player").hidden || one("#awards")?.hidden === false) location.hash = sections[0].id;
  filter();
});
search.addEventListener("keydown", ({ key }) => key === "Enter" && filter()[0]?.querySelector("a").click());
one("#copy")?.addEventListener("click", copyStandings);
route();
