// One note on its own.

export default function ({ data, parentElement, setTriggerValue }) {
  if (parentElement.address !== data.address) {
    parentElement.input?.remove();
    parentElement.address = data.address;
    parentElement.input = parentElement.appendChild(noteInput(data, () => setTriggerValue("typed", true)));
  }
  showNote(parentElement.input, data);
}
