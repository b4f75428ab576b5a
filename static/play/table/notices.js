/* What the scripts tell the player. The words come from the page, already translated. */

const phrases = document.getElementById("phrases").dataset;

export function tell(phrase, { refusal = false } = {}) {
  const notice = document.getElementById("notice");
  notice.classList.toggle("refusal", refusal);
  notice.textContent = phrase ? phrases[phrase] : "";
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
