import { InputError } from "../../games/input-error.ts";
import { aSwitch, type Options } from "../../games/options.ts";
import { anySignal } from "../base/signals.ts";
import { QUEUE_FLAG, WORKERS_FLAG } from "../session/flags.ts";
import { readFlags } from "../session/input.ts";
import { type Command, EXIT } from "./command.ts";

const flags = {
  ...QUEUE_FLAG,
  ...WORKERS_FLAG,
  allowCode: aSwitch(
    "Also run users' modules, games and programs. Whoever can write to the queue can then run code here",
  ),
} satisfies Options;

const command: Command = {
  name: "worker",
  usage: "",
  describe: "Play batches for the runs on a queue, until stopped",
  flags,
  examples: [["worker --queue redis://queue-host:6379", "Lend this machine's cores"]],
  async run({ words, input, terminal }) {
    // A stray word is most likely the address, and is not quoted back since it may hold a password.
    if (words.length > 0)
      throw new InputError("worker takes only flags; give the address as --queue redis://HOST:PORT");
    const { queue = process.env.TURNEU_QUEUE, workers, allowCode } = readFlags(flags, input).values;
    if (!queue) throw new InputError("a worker needs --queue redis://HOST:PORT, or TURNEU_QUEUE");
    const { keepServing } = await import("../execution/queue/keep-serving.ts");
    terminal.allowWindDown();
    await keepServing({ queue, workers, allowCode, signal: anySignal(terminal.signal), log: terminal.note });
    return EXIT.interrupted;
  },
};

export default command;
