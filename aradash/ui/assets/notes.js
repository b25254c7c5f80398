// Shared by every component that has a field for a note.

// What was typed here, until the server's next drawing shows it too.
const typedNotes = (window.aradashNotes ??= new Map());

/** A field that sends each change at once, and calls `done` when the reviewer leaves it. */
function noteInput(note, done) {
  const input = document.createElement("input");
  Object.assign(input, { className: "note", maxLength: note.longest });
  let sent = Promise.resolve();
  input.oninput = () => {
    input.dir = input.value ? "auto" : "";
    typedNotes.set(note.address, input.value);
    const at = (window.aradashTypedAt = Math.max(Date.now(), (window.aradashTypedAt ?? 0) + 1));
    sent = fetch(`${note.address}/${at}`, { method: "POST", body: input.value, keepalive: true })
      .then((reply) => reply.ok, () => false)
      .then((saved) => {
        input.setCustomValidity(saved ? "" : note.unsaved);
        if (!saved) input.reportValidity();
      });
  };
  input.onchange = () => sent.then(done);
  // Leaving the field gives the keys back to the screen.
  input.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && input.blur());
  return input;
}

function showNote(input, note) {
  input.placeholder = input.ariaLabel = note.label;
  if (typedNotes.get(note.address)?.trim() === note.text) typedNotes.delete(note.address);
  // Even in use, a field takes what another window wrote, or the next keystroke would erase that.
  const text = typedNotes.get(note.address) ?? note.text;
  if (!input.matches(":focus") || input.value.trim() !== text.trim()) input.value = text;
  input.dir = input.value ? "auto" : "";
}
