import { listOf } from "../../common/text.ts";

interface Warning {
  readonly path: readonly string[];
  readonly message: string;
}

const MOST_APART = 2;

/** Where a ruleset says the same of many characters, as of a bestiary's, the first warning names the others. */
export function withAlikeJoined(warnings: readonly Warning[]): Warning[] {
  const kinds = new Map<string, Warning[]>();
  for (const warning of warnings) {
    const [section, id, ...rest] = warning.path;
    const words = warning.message.split(" ");
    const kind = JSON.stringify(section === "characters" ? [rest, words.filter((word) => word !== id)] : warning);
    const alike = kinds.get(kind) ?? [];
    alike.push(warning);
    kinds.set(kind, alike);
  }
  return [...kinds.values()].flatMap((alike) => {
    const [first] = alike;
    const others = [...new Set(alike.map(({ path }) => path[1]))].slice(1);
    if (others.length < MOST_APART) return alike;
    return { ...first, message: `${first.message.replace(/\.$/, "")}. The same holds for ${listOf(others, "and")}.` };
  });
}
