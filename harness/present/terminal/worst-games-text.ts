import { amount } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { turneuCommand } from "../../base/shell.ts";
import type { WorstGame } from "../../commands/list-worst.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import { gridOf, terminalGrid } from "../grid.ts";

export function worstGamesText(worst: WorstGame[], { game, plan, files }: StoredGames): string {
  if (worst.length === 0) return "No game has been played yet.";
  const isRefereed = game.kind === "referee-program";
  const grid = gridOf(worst, [
    { title: "strategy", text: true, cell: ({ strategy }) => strategy },
    { title: "game", cell: (row) => String(row.game) },
    { title: "board", cell: ({ board }) => String(board) },
    isRefereed && { title: "seed", cell: ({ seed }) => String(seed ?? "-") },
    game.players > 1 && { title: "against", text: true, cell: ({ opponents }) => opponents.join(", ") },
    { title: "score", cell: ({ score }) => amount(score) },
    worst.some(({ against }) => against.length > 0) && {
      title: game.players > 1 ? "theirs" : "best",
      cell: ({ against }) => against.map((score) => amount(score)).join(" / ") || "-",
    },
    game.hasSolver && { title: "regret", cell: ({ regret }) => amount(regret) },
    worst.some(({ forfeit }) => forfeit) && { title: "forfeit", text: true, cell: ({ forfeit }) => forfeit ?? "" },
  ]);
  const logs = [...new Map(worst.map((row) => [row.game, row.logs])).entries()].filter(([, paths]) => paths.length > 0);
  const blocks = [
    `Each entrant's worst games${isRefereed ? "" : `, on the boards of seed ${plan.seed}`}:`,
    terminalGrid(grid),
    logs.map(([number, paths]) => printable(`Game ${number}: ${paths.join(", ")}`)).join("\n"),
    `See one with: ${turneuCommand("replay", files.folder, String(worst[0].game))}`,
  ];
  return blocks.filter(Boolean).join("\n\n");
}
