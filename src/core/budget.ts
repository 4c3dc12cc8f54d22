import { type Diagnostic, RobotsConfigError } from "./diagnostic.js";

/** Counts the steps of a task whose work can grow far faster than its input. */
export class Budget {
  constructor(
    private steps: number,
    private readonly refusal: Diagnostic,
  ) {}

  /** @throws {RobotsConfigError} past the limit, since half a result must not pass for a whole one. */
  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw new RobotsConfigError([this.refusal]);
  }
}
