import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnyRuleset } from "../../engine/api/ruleset.ts";
import { fileStem } from "../../report/report-files.ts";
import { useTools } from "../context.ts";
import type { PageData } from "../page.ts";
import { blankEncounter, rulesetsToStartIn } from "../state/blank.ts";
import type { Encounter } from "../state/encounters.ts";
import { archiveOf, download, ROSTER_ENDINGS } from "../state/files.ts";
import { linkTo } from "../state/link.ts";
import { openFiles, openLink } from "../state/open.ts";
import { unusedName } from "../text/edits/names.ts";
import { setValue } from "../text/edits/values.ts";
import { gameIn } from "../text/game.ts";
import { Icon, IconButton } from "./controls.tsx";
import { Menu, MenuItems, pickFiles } from "./menu.tsx";

function asideOf({ saved, isFork }: Encounter, isCurrent: boolean): string {
  const time = saved && new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [isCurrent && "Open here", time ?? "unchanged", isFork && "another tab's copy"].filter(Boolean).join(" · ");
}

function RenameForm({ close }: { close(): void }): JSX.Element {
  const { store, campaign } = useTools();
  const [name, setName] = useState(campaign.current.name);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    close();
    store.act(setValue(["name"], name));
  };
  const [focus] = useState(() => (input: HTMLInputElement | null) => void setTimeout(() => input?.select()));
  return (
    <form class="inline" onSubmit={onSubmit}>
      <label>
        New name
        <input required ref={focus} value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} />
      </label>
      <button type="submit">Rename</button>
    </form>
  );
}

/** The user's encounters, and the ways to start another. */
function EncountersPanel({ experiments, close }: Pick<PageData, "experiments"> & { close(): void }): JSX.Element {
  const { campaign } = useTools();
  const [isRenaming, setRenaming] = useState(false);
  const [rulesets] = useState(rulesetsToStartIn);
  const list = campaign.list();
  const bundled = { isBundled: true };
  const blank = (game: AnyRuleset | string | undefined): void => {
    const name = unusedName(
      "New encounter",
      list.map((each) => each.name),
    );
    campaign.open(blankEncounter(name, game), "Started a new encounter.", bundled);
  };
  const { text, checked } = campaign.store;
  const ruleset = rulesets.find((each) => each === checked?.scenario.ruleset);
  const games = new Map<string, AnyRuleset | string>(rulesets.map((each) => [each.title, each]));
  for (const each of experiments) {
    const game = gameIn(each.text);
    if (game) games.set(each.game, game.text);
  }
  const actions = [
    { label: "New", choose: () => blank(ruleset ?? gameIn(text)?.text) },
    { label: "Duplicate", choose: () => campaign.duplicate() },
  ];
  const exportAll = (): void => download("encounters.zip", archiveOf(list), "application/zip");
  const starts = [
    { label: "This page's own scenario", choose: () => campaign.openOwn() },
    ...experiments.map((each) => ({
      label: each.name,
      choose: () => campaign.open(each, `Opened “${each.name}”.`, bundled),
    })),
  ];
  const deleted = campaign.encounters.all().filter(({ isDeleted }) => isDeleted);
  if (isRenaming) return <RenameForm close={close} />;
  return (
    <>
      <div class="row">
        <MenuItems choices={actions} close={close} />
        <button type="button" class="choice" onClick={() => setRenaming(true)}>
          Rename
        </button>
        <MenuItems choices={[{ label: "Export all", choose: exportAll }]} close={close} />
      </div>
      <section aria-label="Your encounters">
        <h2>Your encounters</h2>
        {list.map((encounter) => {
          const { id, name, stamp } = encounter;
          const isCurrent = id === campaign.current.id;
          const choice = { label: name, aside: asideOf(encounter, isCurrent), choose: () => campaign.switchTo(id) };
          return (
            <div key={id} class="row" aria-current={isCurrent}>
              <MenuItems choices={[choice]} close={close} />
              {stamp && <IconButton icon="close" label={`Delete ${name}`} onClick={() => campaign.delete(id)} />}
            </div>
          );
        })}
      </section>
      <section aria-label="Start in a game">
        <h2>Start in a game</h2>
        <MenuItems
          choices={[...games].map(([label, game]) => ({
            label,
            aside: typeof game === "string" ? "A game file, whose rules you can edit" : undefined,
            choose: () => blank(game),
          }))}
          close={close}
        />
      </section>
      <section aria-label="Start from an example">
        <h2>Start from an example</h2>
        <MenuItems choices={starts} close={close} />
      </section>
      {deleted.length > 0 && (
        <section aria-label="Recently deleted">
          <h2>Recently deleted</h2>
          {deleted.map(({ id, name }) => (
            <MenuItems
              key={id}
              choices={[{ label: `Bring back ${name}`, choose: () => campaign.switchTo(id) }]}
              close={close}
            />
          ))}
        </section>
      )}
    </>
  );
}

function OpenPanel({ close }: { close(): void }): JSX.Element {
  const { campaign } = useTools();
  const [link, setLink] = useState("");
  const choices = [
    {
      label: "A file…",
      aside:
        "A scenario, a game file, a roster in CSV or .xlsx, or exported encounters. You can also drop it on the page.",
      choose: () => pickFiles(`.yaml,.yml,.json,.zip,${ROSTER_ENDINGS}`, (files) => openFiles(campaign, files)),
    },
  ];
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    close();
    void openLink(campaign, link);
  };
  return (
    <>
      <MenuItems choices={choices} close={close} />
      <form class="inline" onSubmit={onSubmit}>
        <label>
          A link from another workbench
          <input required value={link} onInput={({ currentTarget }) => setLink(currentTarget.value)} />
        </label>
        <button type="submit">Open link</button>
      </form>
    </>
  );
}

function SharePanel(): JSX.Element {
  const { store, campaign } = useTools();
  const [link, setLink] = useState("");
  const [copied, setCopied] = useState("");
  useEffect(() => void linkTo(store.text, location.href, campaign.plugins).then(setLink), [store.text]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied("Copied.");
    } catch {
      setCopied("This browser would not copy it. Select it, and copy it yourself.");
    }
  };
  return (
    <div class="inline">
      <label>
        Link to this scenario
        <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <button type="button" onClick={copy}>
        Copy
      </button>
      <p class="hint" aria-live="polite">
        <b>{copied}</b> The whole scenario is in the link.
        {location.protocol === "file:" &&
          ` To use it, paste it under Open in ${campaign.plugins ? "a workbench with the same plugins" : "any workbench"}.`}
      </p>
      {store.error && <p class="problem">The YAML has a mistake, so whoever opens this link gets no odds.</p>}
    </div>
  );
}

export function Header({ experiments }: Pick<PageData, "experiments">): JSX.Element {
  const { store, campaign } = useTools();
  const save = (): void => download(`${fileStem(campaign.current.name, new Set())}.yaml`, store.text, "text/yaml");
  return (
    <header class={campaign.isKept ? "top" : "top unkept"}>
      <div class="logo">
        <Icon name="die" />
        <b>Lethality</b>
      </div>
      <Menu label="Encounters" icon="down" kind="encounters">
        {(close) => <EncountersPanel experiments={experiments} close={close} />}
      </Menu>
      <span class="kept">
        {campaign.isKept
          ? ""
          : "This browser's storage is blocked or full, so export your work before you close this tab."}
      </span>
      <div class="history">
        <IconButton icon="undo" label="Undo" disabled={!campaign.canUndo} onClick={() => campaign.undo()} />
        <IconButton icon="redo" label="Redo" disabled={store.work.future.length === 0} onClick={() => store.redo()} />
      </div>
      <div class="files">
        <Menu label="Open" icon="open">
          {(close) => <OpenPanel close={close} />}
        </Menu>
        <Menu label="Share" icon="link">
          {() => <SharePanel />}
        </Menu>
        <button type="button" onClick={save}>
          <Icon name="download" />
          <span>Download scenario</span>
        </button>
      </div>
    </header>
  );
}
