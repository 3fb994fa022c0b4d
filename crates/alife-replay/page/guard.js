// Comes first in the file, and says why the page cannot be shown if the rest is missing or fails.

/** @param {string} cause */
function giveUp(cause) {
  if (document.getElementById("loading")?.hidden) return;
  const message = Object.assign(document.createElement("p"), { id: "failure", role: "alert", textContent: cause });
  message.style.cssText = "margin: 20vh 16px; text-align: center; font: 16px system-ui, sans-serif";
  document.body.style.display = "block";
  document.body.replaceChildren(document.getElementById("failure") ?? message);
}

function checkWhole() {
  if (!document.getElementById("end-of-file")) giveUp("This replay cannot be shown, as the file was cut short. Copy or make it again.");
}

addEventListener("DOMContentLoaded", checkWhole);
addEventListener("error", ({ message }) => {
  if (document.readyState === "loading") return;
  checkWhole();
  giveUp(`This replay cannot be shown. The file is damaged, or the browser is too old. (${message})`);
});
