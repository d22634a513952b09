import { printable, printableLines } from "../../base/printable.ts";
import type { Playback } from "../../commands/replay.ts";
import { forfeitText, mistakeText, stepText } from "../replay-sentences.ts";
import { type Changes, changesBetween } from "./viewer-changes.ts";

/** One step of the viewer. A forfeit's frame has no position, so that of the frame before it stays. */
export interface Frame {
  kind: "start" | "move" | "forfeit";
  sentence: string;
  seat?: number | "chance";
  mistake?: string;
  /** This is the last output of a bot that forfeits. */
  output?: string;
  scores?: number[];
  value?: number;
  drawing?: Changes;
  /** It is null where the position has no picture. */
  picture?: Changes | null;
}

/** Plays a game again, no further than its frames are asked for. The first picture is given as changes to `basePicture`. */
export function* framesOf(
  { outline, startScores, steps, narrator }: Playback,
  unit: string,
  basePicture: string,
): Generator<Frame> {
  const { players, start, complete } = outline;
  let lastDrawing = "";
  let lastPicture = basePicture;

  function positionOf(text: string): Pick<Frame, "drawing" | "picture" | "value"> {
    const drawing = printableLines(text);
    const picture = narrator.picture();
    const value = narrator.value();
    const position = {
      drawing: changesBetween(lastDrawing, drawing),
      picture: picture === undefined ? null : changesBetween(lastPicture, picture),
      value: value === undefined ? undefined : Number(value.toPrecision(6)),
    };
    lastDrawing = drawing;
    lastPicture = picture ?? lastPicture;
    return position;
  }

  const untold = [...outline.forfeits];
  function* forfeitsUpTo(move: number): Generator<Frame> {
    while (untold.length > 0 && untold[0].move <= move) {
      const [forfeit] = untold.splice(0, 1);
      const sentence = printable(forfeitText(forfeit, players));
      yield { kind: "forfeit", seat: forfeit.seat, sentence, output: printableLines(forfeit.output) };
    }
  }

  yield { kind: "start", sentence: "The start.", scores: startScores, ...positionOf(start) };
  for (const step of steps) {
    yield* forfeitsUpTo(step.number);
    yield {
      kind: "move",
      seat: step.seat,
      sentence: printable(stepText(step, players)),
      mistake: step.regret ? printable(mistakeText(step, unit)) : undefined,
      scores: step.scores,
      ...positionOf(step.position),
    };
  }
  if (complete) yield* forfeitsUpTo(Infinity);
}
