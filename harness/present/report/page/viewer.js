// Steps through the replays that replay-section.ts put into the page. Text goes in only as text, never as markup.
const byId = (id) => document.getElementById(id);
const figure = (value) => value.toLocaleString("en");

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function framesOf(replay) {
  return replay.frames.map(([seat, move, regret, best, scores, position]) => ({
    seat,
    move,
    regret,
    best,
    scores,
    position,
  }));
}

/** A cell belongs to whoever made the first move after which it no longer remains. */
function drawRow({ row, players }, played) {
  return row.map((value, index) => {
    const taking = played.findIndex(({ position: [from, to] }) => index < from || index >= to);
    if (taking < 0) return element("span", value, "cell");
    const { seat } = played[taking];
    const cell = element("span", value, `cell seat${seat}${taking === played.length - 1 ? " latest" : ""}`);
    cell.title = `${players[seat]}, move ${taking + 1}`;
    return cell;
  });
}

function describe(replay, played, total) {
  const frame = played.at(-1);
  const parts = [
    frame ? `Move ${played.length} of ${total}: ${replay.players[frame.seat]} plays ${frame.move}. ` : "The start. ",
  ];
  if (frame?.regret)
    parts.push(element("strong", `Mistake: it cost ${figure(frame.regret)}; the best move was ${frame.best}. `));
  return played.length === total ? [...parts, replay.ending] : parts;
}

function startViewer(replays) {
  const choice = byId("choice");
  let shown = 0;
  const frames = () => framesOf(replays[choice.value]);
  const targets = {
    first: () => 0,
    previous: () => Math.max(0, shown - 1),
    next: () => Math.min(frames().length, shown + 1),
    mistake: () => frames().findIndex(({ regret }, index) => index >= shown && regret > 0) + 1 || shown,
    last: () => frames().length,
  };

  function show(count) {
    shown = count;
    const replay = replays[choice.value];
    const played = frames().slice(0, count);
    const frame = played.at(-1);
    byId("board").textContent = replay.board;
    byId("totals").replaceChildren(
      ...replay.players.map((name, seat) =>
        element("span", `${name}: ${figure(frame?.scores[seat] ?? 0)}`, `seat${seat}`),
      ),
    );
    byId("position").replaceChildren(
      ...(replay.row ? drawRow(replay, played) : [element("pre", frame?.position ?? replay.start)]),
    );
    byId("step").replaceChildren(...describe(replay, played, replay.frames.length));
    // A button that is really disabled would lose the focus, and the keys with it.
    for (const [id, target] of Object.entries(targets)) byId(id).setAttribute("aria-disabled", target() === shown);
  }

  for (const [index, { owner, title }] of replays.entries()) {
    if (choice.lastChild?.label !== owner)
      choice.append(Object.assign(document.createElement("optgroup"), { label: owner }));
    choice.lastChild.append(new Option(`${owner} · ${title}`, index));
  }
  choice.value = Math.max(
    0,
    replays.findIndex(({ title }) => !title.endsWith("no mistake")),
  );
  choice.addEventListener("change", () => show(0));
  for (const [id, target] of Object.entries(targets)) byId(id).addEventListener("click", () => show(target()));
  byId("viewer").addEventListener("keydown", (event) => {
    const target = targets[{ ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" }[event.key]];
    if (!target || event.altKey || event.metaKey || (event.target === choice && !event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    show(target());
  });
  show(0);
}

if (byId("replays")) startViewer(JSON.parse(byId("replays").textContent));
