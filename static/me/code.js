/* The button that copies a recovery code. Without scripts, one tap on the code selects it. */

import { copySelection } from "../common/clipboard.js";

const button = document.getElementById("copy-code");
const code = document.getElementById("recovery-code");
const status = document.getElementById("copy-status");

button.hidden = false;
button.addEventListener("click", async () => {
  getSelection().selectAllChildren(code);
  status.textContent = (await copySelection(code.textContent)) ? status.dataset.copied : "";
});
