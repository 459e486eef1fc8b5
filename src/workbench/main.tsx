import type { Asked } from "./answer/views.tsx";
import "../../assets/tooltips.js";
import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { AnswerPane } from "./answer/answer.tsx";
import { type Tools, ToolsContext } from "./context.ts";
import { Editor } from "./form/editor.tsx";
import type { PageData, Scripts } from "./page.ts";
import { Header } from "./parts/header.tsx";
import { ConfirmationDialog, NoticeBar, PluginBanner } from "./parts/notices.tsx";
import { keepFocus, removeOnce, undoByKeys, useDrop } from "./parts/page-events.ts";
import { loadPlugins } from "./plugins.ts";
import { Campaign } from "./state/campaign.ts";
import { holdsScenario } from "./state/link.ts";
import { openLink } from "./state/open.ts";
import { JsonStorage } from "./state/storage.ts";
import { drawingWith, webPool } from "./work/workers.ts";
import { editorFrom } from "./yaml/editor-api.ts";

function App({ experiments, ...given }: Omit<Tools, "ask"> & Pick<PageData, "experiments">): JSX.Element {
  const { store, campaign } = given;
  const [, setChanges] = useState(0);
  const [asked, setAsked] = useState<Asked>({ subjects: {}, times: 0, opening: store.openings });
  const isDropping = useDrop(campaign);
  store.onChange = () => setChanges((count) => count + 1);

  // What was asked about one scenario's fields means nothing in the next.
  const current = asked.opening === store.openings ? asked : { subjects: {}, times: 0, opening: store.openings };
  const tools: Tools = {
    ...given,
    ask(view, subject = current.subjects[view] ?? "") {
      setAsked({ ...current, view, subjects: { ...current.subjects, [view]: subject }, times: current.times + 1 });
    },
  };
  const name = store.checked?.scenario.name;
  useLayoutEffect(() => {
    document.title = name ? `${name} · Lethality` : "Lethality workbench";
  }, [name]);

  return (
    <ToolsContext.Provider value={tools}>
      <Header experiments={experiments} />
      <PluginBanner />
      <main class={isDropping ? "bench dropping" : "bench"}>
        <AnswerPane asked={current} onView={(view) => setAsked({ ...current, view })}>
          <Editor />
        </AnswerPane>
      </main>
      <NoticeBar isDropping={isDropping} />
      {store.question && <ConfirmationDialog question={store.question} />}
    </ToolsContext.Provider>
  );
}

function dataIn<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

const { opening, experiments, plugins = [] } = dataIn<PageData>("scenarios");
const root = document.getElementById("app") as HTMLElement;

function start(): void {
  const scripts = dataIn<Scripts>("scripts");
  const executor = webPool(scripts.engine, plugins);
  const [shared, own] = [new JsonStorage(() => localStorage), new JsonStorage(() => sessionStorage)];
  const campaign = new Campaign({ path: location.pathname, opening, shared, own });

  async function followLink(): Promise<void> {
    if (!holdsScenario(location.hash)) return;
    await openLink(campaign, location.hash);
    // Otherwise a reload would open the link again, beside what was done with it since.
    if (campaign.isKept) history.replaceState(null, "", location.href.split("#")[0]);
  }

  addEventListener("hashchange", followLink);
  addEventListener("storage", ({ key }) => key?.endsWith(campaign.current.id) && campaign.lookForChanges());
  addEventListener("click", removeOnce(), { capture: true });
  addEventListener("click", keepFocus, { capture: true });
  addEventListener("keydown", (event) => undoByKeys(event, campaign));
  addEventListener("beforeunload", (event) => campaign.isKept || event.preventDefault());
  void followLink().finally(() => {
    const tools = { campaign, store: campaign.store, executor, draw: drawingWith(scripts.charts) };
    root.replaceChildren();
    render(<App {...tools} loadEditor={() => editorFrom(scripts.editor)} experiments={experiments} />, root);
  });
}

loadPlugins(plugins).then(start, ({ message }) => render(<p class="banner missing">{message}</p>, root));
