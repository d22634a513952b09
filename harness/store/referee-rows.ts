import type { GameData, PlainRecord } from "../core/game-record.ts";
import type { GameRow } from "./columns.ts";
import { gameColumnsOf } from "./columns.ts";
import { encodeRows } from "./csv.ts";
import type { Run } from "./progress.ts";

/** The numbers that the first games report are the run's columns. It settles that in the plan, and says whether it had to. */
export function learnColumns({ manifest, game }: Run, records: PlainRecord[]): boolean {
  const { referee } = manifest.plan.game;
  if (!referee || referee.reported) return false;
  const namesIn = (all: object[]) => [...new Set(all.flatMap((numbers) => Object.keys(numbers)))];
  const data = records.flatMap((record) => record.data ?? []);
  referee.reported = {
    traits: namesIn(data.map((each) => each.game)),
    seatData: namesIn(data.flatMap(({ seats }) => seats)),
  };
  game.reported = referee.reported;
  return true;
}

/** Rows of games.csv for the games of a referee program. */
export function refereeRows({ manifest: { plan }, game }: Run, records: PlainRecord[]): string {
  const columns = gameColumnsOf(game);
  const rows = records.map(
    ({ seats, fault, data, ...record }): GameRow => ({
      ...record,
      reason: fault?.reason ?? "finished",
      moves: "",
      traits: { ...data?.game },
      seats: seats.map((seat, i) => ({
        ...seat,
        luck: 0,
        label: plan.entrants[seat.contestant].label,
        data: data?.seats[i],
      })),
    }),
  );
  return encodeRows(
    rows.map((row) => columns.map(([, cellOf]) => cellOf(row))),
    plan.csv,
  );
}

/** A number that these games report, and the run has no column for. */
export function unkeptName({ game: { reported } }: Run, records: PlainRecord[]): string | undefined {
  const strangers = ({ game, seats }: GameData) => [
    ...Object.keys(game).filter((name) => !reported?.traits.includes(name)),
    ...seats.flatMap(Object.keys).filter((name) => !reported?.seatData.includes(name)),
  ];
  return records.flatMap(({ data }) => (data ? strangers(data) : []))[0];
}
