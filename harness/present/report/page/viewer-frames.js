// Unpacks the frames that viewer-packing.ts put into the page, and rebuilds the position of any of them.

/** The position of every so many frames is kept, so that a jump in a long game is quick. */
const KEPT_EVERY = 200;

export function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Returns a game's frames, each with its move's number, its scores and its value. */
export async function unpackFrames(pieces) {
  const frames = (await Promise.all(pieces.map(unpack))).flat();
  let before = { number: 0 };
  for (const frame of frames) {
    frame.number = before.number + (frame.kind === "move" ? 1 : 0);
    if (frame.kind === "forfeit") Object.assign(frame, { scores: before.scores, value: before.value });
    before = frame;
  }
  return frames;
}

/** Carries out the changes of viewer-changes.ts. `latest` is the last line that was edited. */
function applyChanges(oldLines, changes) {
  const lines = [];
  let latest = 0;
  for (const change of changes) {
    if (change.length === 2) {
      const [from, count] = change;
      for (let index = from; index < from + count; index++) lines.push(oldLines[index]);
    } else {
      const [from, keptStart, keptEnd, middle] = change;
      const old = oldLines[from] ?? "";
      latest = lines.length;
      lines.push(old.slice(0, keptStart) + middle + old.slice(old.length - keptEnd));
    }
  }
  return { lines, latest };
}

function positionAfter(position, { drawing, picture }) {
  if (drawing === undefined) return position;
  return {
    drawing: applyChanges(position.drawing.lines, drawing),
    pictureLines: picture ? applyChanges(position.pictureLines, picture).lines : position.pictureLines,
    hasPicture: picture !== null,
  };
}

/** Returns a function from a frame's index to its position. */
export function positionFinder(frames, basePicture) {
  const blank = { drawing: { lines: [""] }, pictureLines: basePicture.split("\n") };
  const kept = [positionAfter(blank, frames[0])];
  return (wanted) => {
    const nearest = Math.min(kept.length - 1, Math.floor(wanted / KEPT_EVERY));
    let position = kept[nearest];
    for (let index = nearest * KEPT_EVERY + 1; index <= wanted; index++) {
      position = positionAfter(position, frames[index]);
      if (index % KEPT_EVERY === 0) kept[index / KEPT_EVERY] = position;
    }
    return position;
  };
}
