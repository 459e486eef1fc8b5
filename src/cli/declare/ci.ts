import type { Command } from "commander";

export function declareCi(_program: Command): void {}
