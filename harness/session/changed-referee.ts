import { InputError } from "../../games/input-error.ts";
import type { GamePlan } from "../core/plan.ts";

/** `before` is the hash that the referee had when the stored games were played, if that is known. */
export function refuseChangedReferee(before: string | undefined, { referee }: GamePlan, isAccepted: boolean): void {
  if (isAccepted || before === undefined || before === referee?.hash) return;
  throw new InputError(
    "cannot resume: the referee has changed, so its games may not compare with those so far; if it is only repaired, add --accept-changes",
  );
}
