// Keeps the page in step with the table. The server sends the whole view each time, already escaped.
const main = document.querySelector("main");
const line = document.getElementById("line");
const here = location.pathname;
// A little over two heartbeats.
const SILENCE = 35000;
const RETRY = 1500;
const OUT_OF_TOUCH = line.textContent;
// Each part as it was last sent. One that is unchanged is left alone, with whatever is being typed in it.
const sent = new Map([...main.children].map((part) => [part.id, part.outerHTML]));
let stream = null;
let timer = 0;
let gone = false;

function show(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const parts = [...fresh.content.children];
  if (!parts.every((part) => sent.has(part.id))) {
    main.replaceChildren(...parts);
    return;
  }
  for (const part of parts) {
    if (sent.get(part.id) !== part.outerHTML) {
      sent.set(part.id, part.outerHTML);
      replace(document.getElementById(part.id), part);
    }
  }
  fit();
}

function fit() {
  if (!document.body.classList.contains("table")) return;
  const parts = [...main.querySelectorAll("#party li, #party .states span, #others li")];
  const spills = (part) => {
    const [own, section] = [part, part.closest("section")].map((each) => each.getBoundingClientRect());
    return own.bottom > innerHeight - 8 || own.right > section.right - 12;
  };
  for (let scale = 1; scale > 0.4; scale -= 0.05) {
    main.style.setProperty("--fit", scale);
    if (!parts.some(spills)) break;
  }
}

function replace(old, part) {
  const [before, after] = [old, part].map((each) => each.querySelector("form"));
  const typing = before?.contains(document.activeElement);
  old.replaceWith(part);
  if (before && before.dataset.ticket === after?.dataset.ticket) {
    // Only the odds have changed.
    after.dice.value = before.dice.value;
    if (typing) after.dice.focus();
  } else if (after) {
    say("");
    part.scrollIntoView({ block: "nearest" });
  }
}

function say(words) {
  const said = document.getElementById("said");
  if (!said) return;
  said.textContent = words;
  said.hidden = !words;
}

function close() {
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function open() {
  close();
  if (gone || document.hidden) return;
  stream = new EventSource(`${here}/events`);
  timer = setTimeout(lost, SILENCE);
  stream.addEventListener("beat", heard);
  stream.addEventListener("view", (event) => {
    heard();
    show(JSON.parse(event.data));
  });
  stream.addEventListener("gone", (event) => end(JSON.parse(event.data)));
  stream.addEventListener("error", lost);
}

function heard() {
  line.hidden = true;
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
}

function end(html) {
  gone = true;
  close();
  line.hidden = true;
  show(html);
}

// A stream does not say why it failed, so ask for one plainly.
async function lost() {
  close();
  const asking = new AbortController();
  setTimeout(() => asking.abort(), 5000);
  const response = await fetch(`${here}/events`, { signal: asking.signal }).catch(() => null);
  if (response?.status === 404) {
    end(new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main").innerHTML);
    return;
  }
  asking.abort();
  if (stream) return;
  // One that had only run its time is opened again with no fuss.
  line.hidden = Boolean(response?.ok);
  line.textContent = response?.status === 429 ? "Too many pages are open with this link. Close one." : OUT_OF_TOUCH;
  timer = setTimeout(open, RETRY);
}

async function answer(form, dice) {
  const buttons = form.querySelectorAll("button");
  buttons.forEach((button) => (button.disabled = true));
  try {
    const body = JSON.stringify({ ticket: Number(form.dataset.ticket), dice });
    const response = await fetch(`${here}/answer`, { method: "POST", body });
    say((await response.json()).said);
  } catch {
    say("That may not have reached the table. If the roll is still here in a moment, try again.");
  }
  buttons.forEach((button) => (button.disabled = false));
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  answer(event.target, event.target.dice.value);
});
main.addEventListener("click", (event) => {
  if (event.target.id === "throw") answer(event.target.form, "roll");
});
// A phone drops the stream of a page in the background, and does not tell it.
document.addEventListener("visibilitychange", open);
addEventListener("pageshow", open);
addEventListener("online", open);
addEventListener("resize", fit);
addEventListener("pagehide", close);
fit();
open();
