import { capitalised } from "../../common/text.ts";
import { type Field, labelOf } from "../../engine/api/field.ts";
import type { PathTarget } from "../merge/locate.ts";
import { stagesOf } from "../merge/stage-list.ts";
import { entriesOf, type LocatedNode } from "../parse/located-node.ts";
import type { Parts } from "../validate/parts.ts";

/** What a path is in words, for a chart's title: "Storm", "Street Thug count", "Kanuki's Awareness". */
export function labelFor({ keys, shapes, members }: PathTarget, draft: LocatedNode, parts: Parts): string {
  const wordsFrom = (start: number): string => {
    const words = keys.slice(start).map((key, at) => {
      const holder = shapes[start + at - 1].type;
      if (holder === "list" && /^\d/.test(key)) return `item ${Number(key) + 1}`;
      return holder === "record" ? labelOf(key, shapes[start + at] as Field) : key;
    });
    return words.length > 1 ? `${words[0]} (${words.slice(1).join(", ")})` : words[0];
  };
  const [section, id] = keys;
  if (keys.length === 1) return labelOf(section);
  if (section === "rules" || section === "environment") return wordsFrom(1);
  if (section === "stages") {
    const stages = stagesOf(draft);
    const { name } = stages[Number(id)];
    if (keys.length <= 3) return `Stage ${name}`;
    const words = wordsFrom(keys[3] === "environment" && keys.length > 4 ? 4 : 3);
    return stages.length > 1 ? `${words} (${name})` : words;
  }
  if (members) {
    const [first] = members;
    const node = entriesOf(entriesOf(draft).get("characters")).get(first) as LocatedNode;
    const { side, name } = parts.character(first, node, parts.rules(draft).defaults);
    return keys.length === 2 ? capitalised(side ?? name) : `${wordsFrom(2)} (all of ${side ?? name})`;
  }
  const character = section === "characters" ? entriesOf(entriesOf(draft).get(section)).get(id) : undefined;
  const name = character ? parts.character(id, character, parts.rules(draft).defaults).name : labelOf(id);
  if (character && keys[2] === "count") return capitalised(`${name} count`);
  return capitalised(keys.length === 2 ? name : `${name}'s ${wordsFrom(2)}`);
}
