// Names the page's language, reloads every tab after "New review" so that nothing is left in one, and has
// the screen drawn again when saving fails or what it shows was changed elsewhere.

const ASK_EVERY_MS = 500;

export default function ({ data, setTriggerValue }) {
  document.documentElement.lang = data.language;
  // Streamlit's sliders take their direction from React Aria's locale, which is otherwise the browser's.
  window[Symbol.for("react-aria.i18n.locale")] = `${data.language}-u-nu-latn`;
  window.dispatchEvent(new Event("languagechange"));
  const page = (window.aradashPage ??= { workspace: data.workspace, tabs: new BroadcastChannel("aradash") });
  page.tabs.onmessage = () => location.reload();
  if (page.workspace !== data.workspace) {
    page.tabs.postMessage("cleared");
    location.reload();
  }
  page.shown = data.state;
  page.redraw = () => setTriggerValue("stale", true);
  if (data.state) page.timer ??= setInterval(() => ask(page), ASK_EVERY_MS);
}

async function ask(page) {
  if (document.hidden) page.away = true;
  if (document.hidden || page.asking) return;
  page.asking = true;
  const state = await fetch(`/saving/${page.workspace}`).then((reply) => reply.json()).catch(() => null);
  page.asking = false;
  if (!state || !page.shown) return;
  // While this tab is in use, the decisions are its own; after a while away, they may be another tab's.
  const returned = page.away && document.hasFocus();
  page.away = !document.hasFocus();
  if (String(state.saving) !== String(page.shown.saving) || (returned && state.decided !== page.shown.decided)) {
    page.shown = state;
    window.aradashNotes?.clear();
    page.redraw();
  }
}
