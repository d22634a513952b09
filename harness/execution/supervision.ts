import { type MessagePort, receiveMessageOnPort, threadId } from "node:worker_threads";
import { type Failure, fromFailure, toFailure } from "../base/failure.ts";
import type { Ending, Launch, Pipes, Supervisor } from "../players/child.ts";
import type { Thought } from "../players/thinking-player.ts";
import type { LargePart } from "./large-parts.ts";
import type { Processes } from "./processes.ts";

type Request = { launch: Launch; thread: number } | { stop: number; graceMs: number };
type Response = { value: Pipes | Ending } | { failure: Failure };

/** The worker's side of the line to the main thread's processes. Each task brings a new port. */
export class RemoteSupervisor implements Supervisor {
  port!: MessagePort;
  private last: Promise<unknown> = Promise.resolve();

  private ask<Answer>(request: Request): Promise<Answer> {
    const exchange = async () => {
      const answered = new Promise<Response>((resolve) => this.port.once("message", resolve));
      this.port.postMessage(request);
      const response = await answered;
      if ("failure" in response) throw fromFailure(response.failure);
      return response.value as Answer;
    };
    const asked = this.last.then(exchange, exchange);
    this.last = asked;
    return asked;
  }

  launch(launch: Launch): Promise<Pipes> {
    return this.ask({ launch, thread: threadId });
  }

  stop(id: number, graceMs: number): Promise<Ending> {
    return this.ask({ stop: id, graceMs });
  }
}

/** The main thread's side, which also receives a batch's large parts and word of long thinking. Returns the function that ends it. */
export function listen(
  port: MessagePort,
  processes: Processes,
  collect: (part: LargePart) => void,
  onThought: (thought: Thought) => void,
): () => void {
  port.on("message", async (request: Request | { part: LargePart } | { thought: Thought }) => {
    if ("thought" in request) return onThought(request.thought);
    if ("part" in request) return collect(request.part);
    try {
      const value = await ("launch" in request
        ? processes.launch(request.launch, request.thread)
        : processes.stop(request.stop, request.graceMs));
      port.postMessage({ value });
    } catch (error) {
      port.postMessage({ failure: toFailure(error) });
    }
  });
  return () => {
    // The task's result travels by another port, and may have overtaken the last parts.
    for (let late = receiveMessageOnPort(port); late; late = receiveMessageOnPort(port)) {
      if (late.message.part) collect(late.message.part);
    }
    port.close();
  };
}
