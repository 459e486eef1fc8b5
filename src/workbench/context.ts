import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Unused } from "../analysis/results.ts";
import type { Executor } from "../engine/job.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Campaign } from "./state/campaign.ts";
import type { Store } from "./state/store.ts";
import type { Draw } from "./work/workers.ts";
import type { MountEditor } from "./yaml/editor-api.ts";

export type View = "sweep" | "details" | "tune" | "compare" | "replay" | "plan" | "question";

/** What every part of the page can reach. */
export interface Tools {
  readonly campaign: Campaign;
  readonly store: Store;
  readonly executor: Executor;
  readonly draw: Draw;
  /** Starts CodeMirror the first time, so that the first odds need not wait for it. */
  loadEditor(): MountEditor;
  /** Brings a view forward, about the field, metric or side that `subject` names. */
  ask(view: View, subject?: string): void;
}

export const ToolsContext = createContext<Tools | undefined>(undefined);

export function useTools(): Tools {
  return useContext(ToolsContext) as Tools;
}

export const PresentContext = createContext<Scenario | undefined>(undefined);

/** The scenario that the form shows. */
export function usePresent(): Scenario {
  return useContext(PresentContext) as Scenario;
}

/** What was written and has no effect, for the fields to say. */
export const UnusedContext = createContext<readonly Unused[]>([]);
