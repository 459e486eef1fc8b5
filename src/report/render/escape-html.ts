import { oneLine } from "../words.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For text and for attributes in double quotes, in HTML and XML alike. */
export function escapeHtml(text: string): string {
  return oneLine(text).replace(/[&<>"]/g, (letter) => ENTITIES[letter]);
}
