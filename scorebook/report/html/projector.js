// Pages through the standings and the seats, and picks up a newer file without reloading.
const ROWS_PROJECTED = 10, SECONDS_PROJECTED = 10, SECONDS_TO_FETCH = 5;
let turning, current = 0, pageCount = 1;

// Shows that page. With null, it stops.
function project(number) {
  clearTimeout(turning);
  if (number === null) return;
  const abreast = innerWidth > innerHeight ? 2 : 1;
  const pages = all("#standings, #seats").flatMap((section) => {
    const rows = all("tbody tr:not(.over)", section), title = one("h2", section)?.textContent ?? say("standings");
    const count = Math.ceil(rows.length / (abreast * ROWS_PROJECTED)), size = Math.ceil(rows.length / count);
    return Array.from({ length: count }, (_, n) => ({ section, title, rows: rows.slice(n * size, (n + 1) * size) }));
  });
  pageCount = Math.max(pages.length, 1);
  current = number % pageCount;
  const { section, title, rows } = pages[current] ?? { title: say("nothing"), rows: [] };
  const half = rows.length > ROWS_PROJECTED ? Math.ceil(rows.length / 2) : rows.length;
  const tables = [rows.slice(0, half), rows.slice(half)].filter((part) => part.length).map((part) => {
    const copies = part.map((row) => row.cloneNode(true));
    for (const row of copies) {
      row.removeAttribute("id");
      row.classList.remove("unwanted");
    }
    return make("table", "", one("thead", section).cloneNode(true), make("tbody", "", ...copies));
  });
  const button = (text, ariaLabel, onclick) => Object.assign(make("button", "", text), { ariaLabel, onclick });
  const controls = make(
    "p", "controls",
    button("←", say("previousPage"), () => turn(-1)),
    say("page", { page: current + 1, pages: pageCount }),
    button("→", say("nextPage"), () => turn(1)),
    linkTo("#" + home(), say("leave")),
  );
  one("#projector").replaceChildren(make("h2", "", title), controls, make("div", "", ...tables));
  shrinkToFit(one("#projector div"));
  turning = setTimeout(() => {
    turn(1);
    pickUpNewFile();
  }, SECONDS_PROJECTED * 1000);
}

function shrinkToFit(tables) {
  const overflows = () =>
    tables.getBoundingClientRect().bottom + scrollY > innerHeight - 4 || tables.scrollWidth > tables.clientWidth;
  const wraps = () => all("tbody th a", tables).some((name) => name.getClientRects().length > 1);
  for (let size = 145; size > 30; size -= 3) {
    tables.style.fontSize = size + "%";
    if (!overflows() && (size <= 100 || !wraps())) break;
  }
}

function turn(step) {
  history.replaceState(history.state, "", "#projector-" + ((current + step + pageCount) % pageCount));
  route();
}

// A file that is missing, slow or half written leaves the last one on the wall.
async function pickUpNewFile() {
  const text = await (location.protocol === "file:" ? readThroughFrame() : readFromSite()).catch(() => "");
  const newer = new DOMParser().parseFromString(text, "text/html");
  if (!one("#projector", newer) || !one("footer + script", newer) || one("#projector").hidden) return;
  for (const part of ["title", "style", "header", "nav", "main", "footer"]) one(part).replaceWith(one(part, newer));
  document.documentElement.lang = newer.documentElement.lang;
  route();
}

async function readFromSite() {
  const reply = await fetch(location.href, { cache: "no-cache", signal: AbortSignal.timeout(SECONDS_TO_FETCH * 1000) });
  return reply.ok ? reply.text() : "";
}

// A page on disk may not fetch a file, but it may show itself in a frame, and that copy may send its text.
function readThroughFrame() {
  const frame = Object.assign(make("iframe", ""), { hidden: true, src: `${location.href.split(/[?#]/)[0]}?send` });
  let receive;
  return new Promise((resolve) => {
    receive = ({ source, data }) => source === frame.contentWindow && resolve(data);
    addEventListener("message", receive);
    setTimeout(resolve, SECONDS_TO_FETCH * 1000, "");
    document.body.append(frame);
  }).finally(() => {
    removeEventListener("message", receive);
    frame.remove();
  });
}

function sendToProjector() {
  const isAsked = location.protocol === "file:" && location.search === "?send" && parent !== window;
  if (isAsked) parent.postMessage(document.documentElement.outerHTML, "*");
  return isAsked;
}

function listenAsProjector() {
  addEventListener("resize", () => one("#projector").hidden || project(current));
  addEventListener("keydown", ({ key }) => {
    if (one("#projector").hidden) return;
    if (key === "Escape") location.hash = home();
    // A presenter's clicker sends PageDown and PageUp.
    const step = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
    if (step) turn(step);
  });
}
