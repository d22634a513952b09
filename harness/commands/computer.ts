import type { Plan } from "../core/plan.ts";
import type { Fault } from "../core/player.ts";
import type { Pool } from "../execution/pool.ts";

/** The only entrant of a plan, under the usual limits, playing against a person. */
export class Computer {
  readonly label: string;
  private readonly pool: Pool;
  private readonly plan: Plan;

  constructor(pool: Pool, plan: Plan) {
    this.pool = pool;
    this.plan = plan;
    this.label = plan.entrants[0].label;
  }

  async start(setup: unknown): Promise<Fault | undefined> {
    return (await this.pool.call(this.plan, 0, { kind: "start", setup, seed: this.plan.seed >>> 1 })).fault;
  }

  move(view: unknown): Promise<{ reply?: unknown; fault?: Fault }> {
    return this.pool.call(this.plan, 0, { kind: "move", view });
  }

  forfeitText({ reason, detail }: Fault): string {
    return `${this.label} forfeits (${reason}): ${detail}.`;
  }
}
