import { type ConfigPath, type Diagnostic, error } from "../../diagnostic.js";
import { show } from "../../wording.js";

/** A place in a config that is being read, to which its problems are reported. */
export class Place {
  constructor(
    /** All places in one config share this list. */
    readonly problems: Diagnostic[] = [],
    readonly path: ConfigPath = [],
    /** Every place that has a problem, in itself or below it. */
    private readonly faulty: Set<string> = new Set(),
  ) {}

  /** A faulty value may have been replaced by a stand-in, so further checks of it would mislead. */
  get isFaulty(): boolean {
    return this.faulty.has(JSON.stringify(this.path));
  }

  at(...steps: ConfigPath): Place {
    return new Place(this.problems, [...this.path, ...steps], this.faulty);
  }

  report(found: Diagnostic | undefined): void {
    if (!found) return;
    this.problems.push({ ...found, path: this.path });
    for (let depth = 0; depth <= this.path.length; depth++) {
      this.faulty.add(JSON.stringify(this.path.slice(0, depth)));
    }
  }

  reportType(value: unknown, wanted: string, advice = ""): void {
    const name = this.path.findLast((step) => typeof step === "string") ?? "The config";
    if (value === undefined || value === null) {
      const message = `${name} has an empty value (${value}). Give it a value, or remove it.`;
      this.report(error("empty-value", message));
    } else {
      this.report(error("invalid-type", `${name} takes ${wanted}, not ${show(value)}.${advice}`));
    }
  }
}
