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

/** Each frame holds the count of lines, and then the index and the text of those that changed. */
function drawLines({ start }, played) {
  const lines = start.split("\n");
  let latest = 0;
  for (const { position } of played) {
    lines.length = position[0];
    for (let at = 1; at < position.length; at += 2) lines[position[at]] = position[at + 1];
    latest = position.length > 1 ? position.at(-2) : latest;
  }
  const drawing = element("pre", "");
  drawing.append(...lines.map((line, index) => element("span", `${line}\n`, index === latest ? "latest" : "")));
  return [drawing];
}

function describe(replay, played, total) {
  const count = `${replay.cut ? "the first " : ""}${figure(total)}`;
  const frame = played.at(-1);
  const who = frame?.seat === "chance" ? "chance gives" : `${replay.players[frame?.seat]} plays`;
  const parts = [frame ? `Move ${figure(played.length)} of ${count}: ${who} ${frame.move}. ` : "The start. "];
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
    mistake() {
      const { seat: own, forfeited } = replays[choice.value];
      const next = frames().findIndex(({ seat, regret }, index) => index >= shown && seat === own && regret > 0) + 1;
      return next || (forfeited ? frames().length : shown);
    },
    last: () => frames().length,
  };

  function show(count) {
    shown = count;
    byId("board").dataset.choice = choice.value;
    const replay = replays[choice.value];
    const played = frames().slice(0, count);
    const frame = played.at(-1);
    byId("board").textContent = replay.board;
    byId("cut").textContent = replay.cut;
    byId("output").textContent = count === replay.frames.length ? replay.output : "";
    byId("totals").replaceChildren(
      ...replay.players.map((name, seat) =>
        element("span", `${name}: ${figure(frame?.scores[seat] ?? 0)}`, `seat${seat}`),
      ),
    );
    byId("position").replaceChildren(...(replay.row ? drawRow(replay, played) : drawLines(replay, played)));
    byId("step").replaceChildren(...describe(replay, played, replay.frames.length));
    // A button that is really disabled would lose the focus, and the keys with it.
    for (const [id, target] of Object.entries(targets)) byId(id).setAttribute("aria-disabled", target() === shown);
  }

  function step(target) {
    show(target());
    // The position scrolls within its own box, which fits the screen together with the buttons.
    byId("position").scrollIntoView({ block: "nearest" });
    byId("position").querySelector(".latest")?.scrollIntoView({ block: "nearest" });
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
  for (const [id, target] of Object.entries(targets)) byId(id).addEventListener("click", () => step(target));
  byId("viewer").addEventListener("keydown", (event) => {
    const target = targets[{ ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" }[event.key]];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    step(target);
  });
  // After Back, a browser may put its own memory into the picker, without a change event.
  addEventListener("pageshow", () => setTimeout(() => byId("board").dataset.choice === choice.value || show(0)));
  show(0);
}

if (byId("replays")) startViewer(JSON.parse(byId("replays").textContent));
