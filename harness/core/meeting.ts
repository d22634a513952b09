import type { Seats } from "./lineup.ts";
import type { Encounter, Seating } from "./seating.ts";
import { pairingIndex } from "./tally.ts";

/** All that passes between two contestants on one board. Its encounters are seen from the side of `a`, the earlier. */
export interface Meeting {
  a: number;
  b: number;
  encounters: Encounter[];
}

/** The same encounter from the rival's side. */
export function reversed({ game, seat, rivalGame, rivalSeat }: Encounter): Encounter {
  return { game: rivalGame, seat: rivalSeat, rivalGame: game, rivalSeat: seat };
}

export function meetingsIn(games: Seats[], seating: Seating, isGauntlet = false): Meeting[] {
  const meetings = new Map<number, Meeting>();
  for (const encounter of seating.encounters(games, isGauntlet)) {
    const own = games[encounter.game][encounter.seat];
    const rival = games[encounter.rivalGame][encounter.rivalSeat];
    // A contestant that fills several seats does not meet itself.
    if (own === rival) continue;
    const a = Math.min(own, rival);
    const b = Math.max(own, rival);
    const meeting = meetings.get(pairingIndex(a, b)) ?? { a, b, encounters: [] };
    meeting.encounters.push(own === a ? encounter : reversed(encounter));
    meetings.set(pairingIndex(a, b), meeting);
  }
  return [...meetings.values()];
}
