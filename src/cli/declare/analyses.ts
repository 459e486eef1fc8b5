import type { Command } from "commander";

export function declareAnalyses(_program: Command): void {}
