// Steps through the replays that replay-section.ts put into the page. Text goes in only as text, never as markup.
const byId = (id) => document.getElementById(id);
const figure = (value) => value.toLocaleString("en");

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function framesOf(replay) {
  return replay.frames.map(([seat, move, regret, best, scores, textChanges, pictureChanges]) => ({
    seat,
    move,
    regret,
    best,
    scores,
    textChanges,
    pictureChanges,
  }));
}

/**
 * Rebuilds a drawing from its start and the changes of each move, and finds the line that changed last.
 * A list of changes holds the count of lines, and then four items for each changed line: its index, how many
 * characters stay at its start and at its end, and the new text between them.
 */
function applyChanges(start, changesByMove) {
  const lines = start.split("\n");
  let latest = 0;
  for (const changes of changesByMove) {
    lines.length = changes[0];
    for (let at = 1; at < changes.length; at += 4) {
      const [index, keptStart, keptEnd, middle] = changes.slice(at, at + 4);
      const old = lines[index] ?? "";
      lines[index] = old.slice(0, keptStart) + middle + old.slice(old.length - keptEnd);
      latest = index;
    }
  }
  return { lines, latest };
}

/** The same element shows every picture, so the page keeps its height while the next picture loads. */
const image = document.createElement("img");

/** Returns the game's picture, or its text drawing if it has none. Nothing in an SVG can run while it is an image. */
function drawPosition({ start, startPictureChanges }, played, basePicture) {
  const text = applyChanges(
    start,
    played.map((frame) => frame.textChanges),
  );
  if (startPictureChanges === null) {
    const drawing = element("pre", "");
    for (const [index, line] of text.lines.entries()) {
      drawing.append(element("span", `${line}\n`, index === text.latest ? "latest" : ""));
    }
    return drawing;
  }
  const picture = applyChanges(basePicture, [startPictureChanges, ...played.map((frame) => frame.pictureChanges)]);
  image.src = `data:image/svg+xml,${encodeURIComponent(picture.lines.join("\n"))}`;
  image.alt = text.lines.join("\n");
  return image;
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

function startViewer(replays, basePicture) {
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
    byId("position").replaceChildren(drawPosition(replay, played, basePicture));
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

if (byId("replays")) {
  startViewer(JSON.parse(byId("replays").textContent), JSON.parse(byId("base-picture").textContent));
}
