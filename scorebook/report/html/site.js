// A club's site: a player's career, and an event that has no page of its own.
const careers = all("#careers tbody tr"), events = all("#events tbody tr").reverse();
const names = new Map(careers.map((row) => [one("a", row).textContent, "#" + row.id]));
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 314, 10, 150];

function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const sum = (values) => values.reduce((a, b) => a + b, 0);
const player = (name) => (names.has(name) ? linkTo(names.get(name), name) : name);
const eventLink = (number) => one("a", events[number]).cloneNode(true);
const dateOf = (number) => one("small", events[number]).textContent;
const rowsWhere = (column, value) => column.flatMap((own, row) => (own === value ? [row] : []));
const word = (column, seat) => seats.words[seats[column][seat]];
const wordsOf = (columns, seat) => columns.map((column) => word(column, seat)).filter(Boolean).join(" · ");

function inGroups(rows, column) {
  const groups = new Map(rows.map((row) => [column[row], []]));
  for (const row of rows) groups.get(column[row]).push(row);
  return [...groups];
}

function tableOf(headers, rows, nameAt = 0) {
  const cells = (row, tag) => row.map((cell, n) => (n === nameAt ? make("th", "", cell) : make(tag, "figure", cell)));
  const lines = rows.map((row) => make("tr", "", ...cells(row, "td")));
  return make("table", "", make("thead", "", make("tr", "", ...cells(headers, "th"))), make("tbody", "", ...lines));
}

// A card with a line for each seat.
function card(title, rows, name, details) {
  const line = (seat) =>
    make("li", seats.top[seat] ? "top" : "", make("b", "", name(seat)), make("data", "", word("shown", seat)), make("span", "", wordsOf(details, seat)));
  return make("article", "", make("h3", "", ...title), make("ol", "", ...rows.map(line)));
}

function chart(played) {
  const scores = played.map((seat) => seats.score[seat]);
  const [least, most] = [Math.min(0, ...scores), Math.max(0, ...scores)];
  const rough = (most - least || 1) / 4, unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((times) => unit * times >= rough);
  const [low, high] = [Math.floor(least / step), Math.max(Math.ceil(most / step), Math.floor(least / step) + 1)];
  const x = (n) => LEFT + ((RIGHT - LEFT) * (n + 0.5)) / played.length;
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score / step - low)) / (high - low);
  const picture = drawn("svg", { viewBox: "0 0 320 168", role: "img", "aria-label": say("chart") });
  for (let mark = low; mark <= high; mark++) {
    const label = (mark * step).toLocaleString(document.documentElement.lang, { useGrouping: false });
    picture.append(drawn("path", { d: `M${LEFT} ${y(mark * step)}H${RIGHT}` }));
    picture.append(drawn("text", { x: LEFT - 4, y: y(mark * step) + 3, "text-anchor": "end" }, label));
  }
  let year = "", labelled = -Infinity;
  const dots = played.map((seat, n) => {
    const own = dateOf(seats.event[seat]).slice(0, 4);
    if (own && own !== year && x(n) - labelled > 30 && x(n) < RIGHT - 14) {
      labelled = x(n);
      picture.append(drawn("text", { x: x(n) - 4, y: 165 }, own));
    }
    year = own;
    return drawn("circle", { cx: x(n), cy: y(scores[n]), r: played.length > 150 ? 1.2 : 2.8, class: seats.top[seat] ? "top" : "" });
  });
  const span = Math.max(5, Math.round(played.length / 10));
  const means = scores.map((_, n) => `${x(n)},${y(sum(scores.slice(Math.max(0, n + 1 - span), n + 1)) / span)}`).slice(span - 1);
  picture.append(...dots, drawn("polyline", { points: means.join(" ") }));
  const told = Object.assign(make("p", "picked"), { role: "status" });
  // A finger is wider than a dot, so a tap picks the nearest.
  picture.addEventListener("click", ({ clientX, clientY }) => {
    const at = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
    const distances = scores.map((score, n) => Math.hypot(x(n) - at.x, y(score) - at.y));
    const nearest = distances.indexOf(Math.min(...distances)), seat = played[nearest];
    dots.forEach((dot, n) => dot.classList.toggle("picked", n === nearest));
    told.replaceChildren(eventLink(seats.event[seat]), " · " + wordsOf(["game", "power", "shown"], seat));
  });
  const line = means.length > 1 ? " " + say("line", { count: span }) : "";
  return make("figure", "", picture, told, make("small", "", say("dots") + line));
}

function showPlayer(row) {
  const number = careers.indexOf(row), played = seats ? rowsWhere(seats.player, number) : [];
  const figures = all("#careers thead th").map((header, n) => [header.textContent, row.cells[n].textContent.replace(/^–$/, "")]);
  const years = linksTo("#" + row.id).map((link) => link.closest("#champions li")?.dataset.year).filter(Boolean);
  const parts = [linkTo("#careers", "← " + say("everyone")), heading(one("a", row).textContent), one("small", row).cloneNode(true)];
  parts.push(facts([figures.at(-1), figures[0], ...figures.slice(2, -1)]));
  parts.push(...years.map((year) => make("p", "award", say("champion", { year }))));
  if (played.length) parts.push(make("h3", "", say("overTime")), chart(played));
  for (const { title, headers, rows } of tables.filter((table) => table.rows[number])) {
    parts.push(make("h3", "", title), tableOf(headers, rows[number].map(([name, ...cells]) => [player(name), ...cells])));
  }
  if (played.length) parts.push(make("h3", "", say("games")));
  for (const [event, rows] of inGroups(played, seats?.event).reverse()) {
    const title = [eventLink(event), make("small", "", dateOf(event))];
    parts.push(card(title, rows, (seat) => word("game", seat), ["power", "centres"]));
  }
  one("#player").replaceChildren(...parts);
  return one("#player");
}

function showEvent(row) {
  const number = events.indexOf(row), headers = ["rank", "player", "games", "total"].map((key) => say(key));
  const line = (n) => [standings.rank[n], player(standings.name[n]), standings.games[n], standings.total[n]];
  const parts = [linkTo("#events", "← " + say("events")), heading(one("a", row).textContent), make("small", "", dateOf(number))];
  parts.push(tableOf(headers, rowsWhere(standings.event, number).map(line), 1));
  if (seats) parts.push(make("h3", "", say("games"), make("small", "", say("underSystem"))));
  for (const [, rows] of seats ? inGroups(rowsWhere(seats.event, number), seats.number) : []) {
    const name = (seat) => one("a", careers[seats.player[seat]]).cloneNode(true);
    parts.push(card([word("game", rows[0])], rows, name, ["power", "centres"]));
  }
  one("#event").replaceChildren(...parts);
  return one("#event");
}

function viewOf(id, target) {
  if (careers.includes(target)) return showPlayer(target);
  return events.includes(target) && one("a", target).hash ? showEvent(target) : null;
}

// Each power's mean score gets a bar. It has two decimals, so its digits are hundredths in any language.
for (const table of all("#powers table")) {
  const rows = all("tbody tr", table), means = rows.map((row) => Number(one(".total", row).textContent.replace(/[^\d-]/g, "")));
  const [least, most] = [Math.min(0, ...means), Math.max(0, ...means)], width = (most - least || 1) / 100;
  one("thead tr", table).append(make("td", ""));
  rows.forEach((row, n) => {
    const style = `width: ${Math.abs(means[n]) / width}%; margin-left: ${(Math.min(means[n], 0) - least) / width}%`;
    row.append(make("td", "bar", Object.assign(make("i", ""), { style })));
  });
}
start();
