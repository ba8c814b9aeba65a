const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector, within = document) => within.querySelector(selector);
const careers = all("#careers tbody tr"), events = all("#events tbody th").reverse();
const headers = all("#careers thead th").map(cell => cell.textContent);
const search = one("#find");
const language = document.documentElement.lang;
const TWO_DECIMALS = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 314, 10, 150];

function make(tag, attributes, ...children) {
  const isDrawn = ["svg", "path", "circle", "polyline", "text", "title"].includes(tag);
  const made = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const sum = (values) => values.reduce((a, b) => a + b, 0);
const short = (value) => (Math.round(value * 100) / 100 || 0).toLocaleString(language, { useGrouping: false });
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function gamesOf(player) {
  return games.player.flatMap((own, seat) => own !== player ? [] : [{
    event: events[games.event[seat]], power: games.powers[games.power[seat]], score: games.score[seat], top: games.top[seat],
  }]);
}

function chart(played) {
  const scores = played.map(game => game.score);
  const [least, most] = [Math.min(0, ...scores), Math.max(0, ...scores)];
  const rough = (most - least || 1) / 4, unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find(times => unit * times >= rough);
  const [low, high] = [Math.floor(least / step), Math.max(Math.ceil(most / step), Math.floor(least / step) + 1)];
  const x = (n) => LEFT + (RIGHT - LEFT) * (n + 0.5) / played.length;
  const y = (score) => BOTTOM - (BOTTOM - TOP) * (score / step - low) / (high - low);
  const drawn = make("svg", { viewBox: "0 0 320 168", role: "img", "aria-label": texts.chart });
  for (let mark = low; mark <= high; mark++) {
    drawn.append(make("path", { d: `M${LEFT} ${y(mark * step)}H${RIGHT}` }));
    drawn.append(make("text", { x: LEFT - 4, y: y(mark * step) + 3, "text-anchor": "end" }, short(mark * step)));
  }
  let year = "", labelled = -Infinity;
  played.forEach((game, n) => {
    const date = one("small", game.event).textContent;
    if (date && date.slice(0, 4) !== year && x(n) - labelled > 30 && x(n) < RIGHT - 14) {
      labelled = x(n);
      drawn.append(make("text", { x: x(n) - 4, y: 165 }, date.slice(0, 4)));
    }
    year = date.slice(0, 4);
    const words = [game.event.firstChild.textContent, game.power, short(game.score)].filter(Boolean).join(" · ");
    const look = { cx: x(n), cy: y(game.score), r: played.length > 150 ? 1.2 : 2.8, class: game.top ? "top" : "" };
    drawn.append(make("circle", look, make("title", {}, words)));
  });
  const span = Math.max(5, Math.round(played.length / 10));
  const means = scores.map((_, n) => `${x(n)},${y(sum(scores.slice(Math.max(0, n + 1 - span), n + 1)) / span)}`).slice(span - 1);
  drawn.append(make("polyline", { points: means.join(" ") }));
  const line = means.length > 1 ? " " + texts.line.replace("{count}", span) : "";
  return make("figure", {}, drawn, make("small", {}, texts.dots + line));
}

function withBars(table) {
  // Every mean has two decimals, so its digits are hundredths, whatever marks the language puts between them.
  const rows = all("tbody tr", table), means = rows.map(row => Number(one(".total", row).textContent.replace(/[^\d-]/g, "")));
  const [least, most] = [Math.min(0, ...means), Math.max(0, ...means)], width = (most - least || 1) / 100;
  one("thead tr", table).append(make("td", {}));
  rows.forEach((row, n) => {
    const style = `width: ${Math.abs(means[n]) / width}%; margin-left: ${(Math.min(means[n], 0) - least) / width}%`;
    row.append(make("td", { class: "bar" }, make("i", { style })));
  });
  return table;
}

function byPower(played) {
  const rows = games.powers.flatMap(power => {
    const own = played.filter(game => game.power === power);
    const figures = [own.length, short(sum(own.map(game => game.top)))].map(text => make("td", { class: "figure" }, text));
    const mean = make("td", { class: "figure total" }, (sum(own.map(game => game.score)) / own.length).toLocaleString(language, TWO_DECIMALS));
    return own.length ? [make("tr", {}, make("th", { scope: "row" }, power), ...figures, mean)] : [];
  });
  if (!rows.length) return [];
  const head = make("thead", {}, make("tr", {}, ...all("#powers thead th").map(cell => cell.cloneNode(true))));
  return [make("h3", {}, texts.byPower), withBars(make("table", { class: "by-power" }, head, make("tbody", {}, ...rows)))];
}

function showPlayer(row) {
  const facts = headers.flatMap((header, n) => row.cells[n].matches("th") || ["", "–"].includes(row.cells[n].textContent) ? []
    : [make("div", {}, make("small", {}, header), make("b", {}, row.cells[n].textContent))]);
  const played = games ? gamesOf(careers.indexOf(row)) : [];
  one("#player").replaceChildren(
    make("a", { href: "#careers" }, "← " + texts.everyone),
    make("h2", {}, one("a", row).textContent),
    one("small", row).cloneNode(true),
    make("div", { class: "facts" }, facts.at(-1), ...facts.slice(0, -1)),
    ...(played.length ? [make("h3", {}, texts.overTime), chart(played), ...byPower(played)] : []),
  );
}

function target() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null;
  }
}

function show() {
  const found = target(), isPlayer = careers.includes(found);
  if (isPlayer) showPlayer(found);
  const shown = isPlayer ? "player" : found?.matches("section:not(#player)") ? found.id : "careers";
  for (const section of all("section")) section.hidden = section.id !== shown;
  for (const link of all("nav a")) link.toggleAttribute("aria-current", link.hash === `#${shown}`);
}

function filter() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  for (const row of careers) {
    row.classList.toggle("unwanted", !words.every(word => folded(one("a", row).textContent).includes(word)));
  }
  one("#nobody").textContent = one("#careers tbody tr:not(.unwanted)") ? "" : texts.nobody;
}

document.documentElement.classList.add("js");
all("#powers table").forEach(withBars);
search.addEventListener("input", () => {
  if (one("#careers").hidden) history.pushState(null, "", "#careers");
  show();
  filter();
});
document.addEventListener("click", (click) => {
  const link = click.target.closest("a[href^='#']");
  if (!link) return;
  click.preventDefault();
  history.pushState(null, "", link.hash);
  search.value = "";
  filter();
  show();
  scrollTo(0, 0);
});
addEventListener("popstate", show);
show();
