// An event's page.
function viewOf(id, target) {
  const isProjecting = /^projector(-\d+)?$/.test(id);
  document.documentElement.classList.toggle("projecting", isProjecting);
  for (const section of isProjecting ? all("main > section") : []) section.hidden = section.id !== "projector";
  project(isProjecting ? Number(id.split("-")[1]) || 0 : null);
  if (isProjecting) return one("#projector");
  const links = linksTo("#" + id).filter((link) => !link.closest(".scripted"));
  return id.startsWith("player-") && links.length ? showPlayer(id, links, target) : null;
}

// The player's page is put together from their row, their seats, their awards and their games.
function showPlayer(id, links, row) {
  const within = (selector) => [...new Set(links.map((link) => link.closest(selector)).filter(Boolean))];
  const parts = [linkTo("#" + home(), "← " + say("everyone")), heading(links[0].textContent)];
  if (row) {
    const headers = all("#standings th[class]:not(.wide)"), cells = all("td:not(.wide)", row);
    const gaps = Object.entries(row.dataset).filter(([key]) => key.startsWith("gap"));
    const figures = cells.map((cell, n) => [headers[n].textContent, cell.textContent]);
    parts.push(...all("th small", row).map((note) => note.cloneNode(true)));
    parts.push(facts([...figures, ...gaps.map(([, gap]) => gap.split("="))]));
  }
  for (const seat of within("#seats tr[data-next]")) parts.push(make("p", "next", say("next", { seat: seat.dataset.next })));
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
  const text = [...all("h1, #status, #provisional, .notice").map((line) => line.textContent.trim()), ...lines].join("\n");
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

function startPage() {
  if (sendToProjector()) return;
  addEventListener("click", ({ target }) => target.id === "copy" && copyStandings());
  listenAsProjector();
  start();
}
