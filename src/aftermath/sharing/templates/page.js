// Keeps the page in step with the table. The server sends the whole view each time, already escaped.
const main = document.querySelector("main");
const line = document.getElementById("line");
const here = location.pathname;
// A little over two heartbeats.
const SILENCE = 35000;
const RETRY = 1500;
const RETRY_DEAD = 3000;
// How long a request may take, how long a new roll takes no tap, and how long a message stays at most.
const PATIENCE = 8000;
const READING = 1000;
const SAYING = 10000;
const OUT_OF_TOUCH = line.textContent;
// Each part as it was last sent. One that is unchanged is left alone, with whatever is being typed in it.
let sent = asSent(main.children);
let stream = null;
let timer = 0;
// The roll's form: whether it has been on screen long enough, and whether the last finger came down before that.
let isRead = false;
let isEarly = false;
let readingTimer = 0;
// The forms that an answer is on its way from, and that the message is about.
let sending = null;
let saidOf = null;
let sayingTimer = 0;

function asSent(parts) {
  return new Map([...parts].map((part) => [part.id, part.outerHTML]));
}

function show(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const parts = [...fresh.content.children];
  const [before, form] = [sent, main.querySelector("form")];
  sent = asSent(parts);
  if (parts.every((part) => before.has(part.id))) {
    parts.filter((part) => before.get(part.id) !== sent.get(part.id)).forEach(replace);
  } else {
    main.innerHTML = html;
    document.body.className = sent.has("notice") ? "notice" : here.startsWith("/t/") ? "table" : "player";
  }
  if (!main.contains(saidOf)) say("");
  if (main.querySelector("form") !== form) hold();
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

function replace(part) {
  const old = document.getElementById(part.id);
  const [before, after] = [old, part].map((each) => each.querySelector("form"));
  if (before && after && before.dataset.ticket === after.dataset.ticket) {
    // Only the odds have changed, so the form stays, and with it the phone's keypad.
    while (before.previousSibling) before.previousSibling.remove();
    after.remove();
    before.before(...part.childNodes);
    old.className = part.className;
  } else {
    old.replaceWith(part);
    if (after) part.scrollIntoView({ block: "nearest" });
  }
}

// A tap that was meant for what was there before must not answer a roll unseen.
function hold() {
  isRead = false;
  setButtons();
  clearTimeout(readingTimer);
  if (document.hidden) return;
  readingTimer = setTimeout(() => {
    isRead = true;
    setButtons();
  }, READING);
}

function takesAnswer(form) {
  return isRead && form !== sending;
}

function setButtons() {
  for (const button of main.querySelectorAll("button")) button.disabled = !takesAnswer(button.form);
}

// It goes with the form that it is about, or with the next view if that form has gone already.
function say(words, form = null) {
  const said = document.getElementById("said");
  if (!said) return;
  said.textContent = words;
  said.hidden = !words;
  saidOf = form;
  clearTimeout(sayingTimer);
  if (words) sayingTimer = setTimeout(say, SAYING, "");
}

function close() {
  clearTimeout(timer);
  if (stream) stream.close();
  stream = null;
}

function open() {
  close();
  if (document.hidden) return;
  stream = new EventSource(`${here}/events`);
  timer = setTimeout(lost, SILENCE);
  stream.addEventListener("beat", heard);
  stream.addEventListener("view", (event) => {
    heard();
    show(JSON.parse(event.data));
  });
  stream.addEventListener("gone", (event) => dead(JSON.parse(event.data)));
  stream.addEventListener("error", lost);
}

function wake() {
  hold();
  open();
}

function heard() {
  line.hidden = true;
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
}

// A redo, or showing the character again, brings the link back.
function dead(html) {
  close();
  line.hidden = true;
  show(html);
  timer = setTimeout(open, RETRY_DEAD);
}

// Gives the status, and the text of a refusal. With no reply in time, the status is 0.
async function ask(path, options) {
  const asking = new AbortController();
  const giveUp = setTimeout(() => asking.abort(), PATIENCE);
  try {
    const response = await fetch(`${here}/${path}`, Object.assign({ signal: asking.signal }, options));
    return { status: response.status, text: response.ok ? "" : await response.text() };
  } catch (error) {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(giveUp);
    asking.abort();
  }
}

// A stream does not say why it failed, so ask for one plainly.
async function lost() {
  close();
  const { status, text } = await ask("events");
  if (stream) return;
  const notice = new DOMParser().parseFromString(text, "text/html").getElementById("notice");
  if (status === 404 && notice) {
    dead(notice.outerHTML);
    return;
  }
  // One that had only run its time is opened again with no fuss.
  line.hidden = status === 200;
  line.textContent = status === 429 ? "Too many pages are open with this link. Close one." : OUT_OF_TOUCH;
  clearTimeout(timer);
  timer = setTimeout(open, RETRY);
}

// Sending it again is safe: a ticket settles one roll, once.
async function answer(form, dice) {
  if (!takesAnswer(form)) return;
  sending = form;
  setButtons();
  say("");
  const body = JSON.stringify({ ticket: Number(form.dataset.ticket), dice });
  const { status, text } = await ask("answer", { method: "POST", body });
  if (sending === form) sending = null;
  setButtons();
  // Of a roll that has gone, the only news is that the answer came too late.
  if (status === 200 || (status !== 409 && !main.contains(form))) return;
  try {
    say(JSON.parse(text).said, form);
  } catch (error) {
    say("That may not have reached the table. If the roll is still here in a moment, try again.", form);
    open();
  }
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  answer(event.target, event.target.dice.value);
});
main.addEventListener("input", () => say(""));
addEventListener("pointerdown", () => (isEarly = !isRead), true);
main.addEventListener("click", (event) => {
  // A click with no `detail` came from a key.
  if (event.target.matches("button") && event.detail && isEarly) event.preventDefault();
  else if (event.target.id === "throw") answer(event.target.form, "roll");
});
// A phone drops the stream of a page in the background, and does not tell it.
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", wake);
addEventListener("online", open);
addEventListener("resize", fit);
addEventListener("pagehide", close);
fit();
wake();
