// Shows an answer as it comes. Each line of the reply is the whole turn, rendered by the server.
"use strict";

const form = document.getElementById("asking");
const turns = document.getElementById("turns");

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; !(piece = await reader.read()).done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines;
  }
}

async function stream(fields, place) {
  const headers = { Accept: "application/x-ndjson" };
  const response = await fetch(form.action, { method: "POST", body: fields, headers });
  if (!response.ok) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("[role=alert]")?.textContent ?? "You are signed out. Reload the page.";
  }
  for await (const line of linesOf(response)) {
    place.innerHTML = JSON.parse(line);
    form.scrollIntoView({ block: "nearest" });
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(form));
  const button = form.querySelector("button");
  turns.querySelectorAll(":scope > .empty, [role=alert]").forEach((each) => each.remove());
  const place = turns.appendChild(document.createElement("div"));
  form.question.value = "";
  button.disabled = true;
  const problem = await stream(fields, place).catch(() => null);
  button.disabled = false;
  if (!place.querySelector("[aria-busy=false]")) {
    place.className = "notice bad";
    place.setAttribute("role", "alert");
    place.textContent = problem ?? "The answer did not arrive. Ask again.";
    form.question.value ||= fields.get("question");
  }
});
