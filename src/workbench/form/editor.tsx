import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { PresentContext, useTools } from "../context.ts";
import { TabPanel, Tabs } from "../parts/controls.tsx";
import { gameIn, lineIn } from "../text/game.ts";
import { YamlView } from "../yaml/yaml-view.tsx";
import { BestiarySearch } from "./bestiary.tsx";
import { RulesForm } from "./rules.tsx";
import { SceneForm } from "./scene.tsx";
import { SidesForm } from "./sides.tsx";

const FORMS = { sides: SidesForm, scene: SceneForm, rules: RulesForm };
const TABS = [
  ["sides", "Sides"],
  ["scene", "Scene"],
  ["rules", "Rules"],
  ["game", "Game"],
  ["yaml", "YAML"],
] as const;

export function Editor(): JSX.Element {
  const { store } = useTools();
  const [chosen, choose] = useState<(typeof TABS)[number][0]>("sides");
  const root = useRef<HTMLElement>(null);
  const { checked, error } = store;
  const game = gameIn(store.text);
  const tabs = TABS.filter(([id]) => id !== "game" || game);
  const faulty = game && lineIn(game, error?.place?.line) ? "game" : "yaml";
  let tab = chosen === "game" && !game ? "sides" : chosen;
  if (checked === undefined && tab !== "game" && tab !== "yaml") tab = faulty;
  // It stays there once the text can be read, since the user is typing in it.
  if (tab !== chosen) choose(tab);
  const Form = tab === "yaml" || tab === "game" ? undefined : FORMS[tab];
  const turnTo = (id: typeof chosen): void => {
    choose(id);
    // On a phone the tabs stay in sight as the page scrolls, and the next one would open part of the way down.
    if ((root.current?.getBoundingClientRect().top ?? 0) < 0) root.current?.scrollIntoView();
  };
  return (
    <section class={Form ? "editor" : "editor of-yaml"} aria-label="The scenario" ref={root}>
      <Tabs label="Parts of the scenario" tabs={tabs} chosen={tab} onChoose={turnTo} />
      <TabPanel key={tab} id={tab} isShown>
        {Form && error && (
          <p class="problem">
            The form waits until a mistake in the YAML is put right.{" "}
            <button type="button" class="link" onClick={() => choose(faulty)}>
              Show it
            </button>
          </p>
        )}
        {/* Outside the form, so that a search outlasts the start of an encounter. */}
        {tab === "sides" && <BestiarySearch />}
        {Form ? (
          <PresentContext.Provider value={checked?.present}>
            <div class="form" key={store.openings} inert={error !== undefined}>
              <Form />
            </div>
          </PresentContext.Provider>
        ) : (
          <YamlView key={store.openings} isOfGame={tab === "game"} />
        )}
      </TabPanel>
    </section>
  );
}
