import { own, type Plain, type PlainRecord } from "../../common/plain.ts";
import { durationsIn } from "../../engine/api/field.ts";
import { entriesOf, itemsOf, type LocatedNode, toPlain } from "../parse/located-node.ts";
import type { Parts } from "../validate/parts.ts";
import { keysMeant } from "./side-paths.ts";
import { stagesOf } from "./stage-list.ts";

/** The value that standard keys lead to in a draft, with presets and defaults filled in. The draft may be unfinished. */
export function wholeAt(draft: LocatedNode, keys: readonly string[], parts: Parts): Plain | undefined {
  const [first, ...others] = keysMeant(keys, draft, parts.schema).map((each) => wholeOfOne(draft, each, parts));
  // A side has a value only where its members agree.
  return others.every((other) => JSON.stringify(other) === JSON.stringify(first)) ? first : undefined;
}

function wholeOfOne(draft: LocatedNode, keys: readonly string[], parts: Parts): Plain | undefined {
  let value: Plain | undefined = wholeSection(draft, keys[0], keys[1], parts);
  for (const key of keys.slice(1)) {
    if (typeof value !== "object" || value === null) return undefined;
    value = Array.isArray(value) && !/^\d/.test(key) ? durationsIn(value).get(key) : own(value as PlainRecord, key);
  }
  return value;
}

/** With `only`, the section's other characters are left out. */
function wholeSection(draft: LocatedNode, section: string, only: string | undefined, parts: Parts): Plain {
  const rules = parts.rules(draft);
  const { defaults } = rules;
  const characters = entriesOf(entriesOf(draft).get("characters"));
  switch (section) {
    case "rules":
      return rules.value;
    case "environment":
      return parts.environment(draft, defaults).value;
    case "characters": {
      const wanted = [...characters].filter(([id]) => only === undefined || id === only);
      return Object.fromEntries(
        wanted.map(([id, node]) => {
          const { name, preset, side = id, count, value } = parts.character(id, node, defaults);
          return [id, { name, ...(preset === undefined ? {} : { preset }), side, count, ...value }];
        }),
      );
    }
    case "stages":
      return stagesOf(draft).map((stage) => {
        const { name, kind, body, position } = stage;
        const given = entriesOf(body).get("who");
        const who = given && given.value !== null ? itemsOf(given).map(toPlain) : [...characters.keys()];
        const environment = parts.environment(draft, defaults, stage).value;
        const condition = entriesOf(body).get("if");
        const common = { name, who, environment, ...(condition && { if: toPlain(condition) }) };
        return { [kind]: { ...common, ...parts.options(body, position, kind, defaults).value } };
      });
    default: {
      const written = entriesOf(draft).get(section);
      return parts.catalogs(draft, defaults).value[section] ?? (written && toPlain(written));
    }
  }
}
