// Names the page's language, and reloads every tab after "Clear all" so that nothing is left in one.

export default function ({ data }) {
  document.documentElement.lang = data.language;
  const page = (window.aradashPage ??= { workspace: data.workspace, tabs: new BroadcastChannel("aradash") });
  page.tabs.onmessage = () => location.reload();
  if (page.workspace !== data.workspace) {
    page.tabs.postMessage("cleared");
    location.reload();
  }
}
