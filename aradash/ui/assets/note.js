// One note on its own.

export default function ({ data, parentElement, setTriggerValue }) {
  if (parentElement.address !== data.address) {
    parentElement.input?.remove();
    parentElement.address = data.address;
    parentElement.input = parentElement.appendChild(noteInput(data, () => setTriggerValue("typed", true)));
  }
  showNote(parentElement.input, data);
  if (!data.titled) return;
  parentElement.caption ??= parentElement.insertBefore(document.createElement("small"), parentElement.input);
  Object.assign(parentElement.caption, { textContent: data.label, ariaHidden: "true" });
  parentElement.input.placeholder = "";
}
