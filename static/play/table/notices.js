/* What the scripts tell the player. The words come from the page, already translated. */

export const phrases = document.getElementById("phrases").dataset;

export function tell(phrase, { refusal = false } = {}) {
  say(phrase ? [phrases[phrase]] : [], { refusal });
}

export function say(parts, { refusal }) {
  const notice = document.getElementById("notice");
  notice.classList.toggle("refusal", refusal);
  notice.replaceChildren(...parts);
}

/** For screen readers alone. */
export function announce(phrase, detail = "") {
  document.getElementById("announcement").textContent = `${phrases[phrase]} ${detail}`;
}

/** Beside the notice, so that neither hides the other. Each change of its text is read aloud. */
export function showConnection(phrase) {
  const connection = document.getElementById("offline");
  const text = phrase ? phrases[phrase] : "";
  if (connection.textContent !== text) connection.textContent = text;
}
