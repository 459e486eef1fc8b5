import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../common/text.ts";
import { challengeInWords, findMonsters } from "../../scenario/bestiary/bestiary.ts";
import { useTools } from "../context.ts";
import { addMonster } from "../state/bestiary.ts";

const MOST_SHOWN = 6;

/** A search of the bestiary that was dropped on the page, if one was. */
export function BestiarySearch(): JSX.Element | null {
  const { campaign } = useTools();
  const [query, setQuery] = useState("");
  if (campaign.bestiary.length === 0) return null;
  const found = findMonsters(campaign.bestiary, query);
  return (
    <section class="bestiary" aria-label="Bestiary">
      <label>
        Find a monster
        <input
          type="search"
          placeholder="A name or a challenge rating: dragon cr 5-8"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
      </label>
      {found.slice(0, query ? MOST_SHOWN : 0).map((monster) => (
        <button key={monster.index} type="button" class="choice" onClick={() => addMonster(campaign, monster)}>
          Add {monster.name}
          <small>
            CR {challengeInWords(monster.challenge)}
            {monster.unmodelled.length > 0 && `. Not modelled: ${monster.unmodelled.join(", ")}`}
          </small>
        </button>
      ))}
      <p class="hint" aria-live="polite">
        {counted(found.length, "monster")}
        {query && found.length > MOST_SHOWN && `, of which these are the first ${MOST_SHOWN}`}
      </p>
    </section>
  );
}
