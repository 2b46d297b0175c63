// Keeps the page in step with the table. The server sends the whole view each time, already escaped.
// It is written in ES2017, which is as far as the browsers in TVs of 2021 can be trusted.
const main = document.querySelector("main");
const line = document.getElementById("line");
const here = location.pathname;
// A little over two heartbeats.
const SILENCE = 35000;
// A stream's first view comes at once, unless a tunnel is holding it back.
const FIRST_VIEW = 5000;
const RETRY = 1500;
const RETRY_DEAD = 3000;
// How long a request may take, how long a new roll takes no tap, and how long a message stays at most.
const PATIENCE = 8000;
const READING = 1000;
const SAYING = 10000;
// The news shrinks to keep this many items after the newest, so that a long one can still be read out.
const LINGERING = 3;
const isTv = here.startsWith("/t/");
// Each part as it was last sent. One that is unchanged is left alone, with whatever is being typed in it.
let sent = asSent(main.children);
let stream = null;
// It has fallen silent, so views are fetched instead. It stays open, which tells the GM that the page is.
let isPolling = false;
let timer = 0;
// The TV's scale for each of its parts. In rounds they only shrink, so that nothing jumps about.
const scales = new Map();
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
  const wasAsked = asked();
  sent = asSent(parts);
  if (parts.every((part) => before.has(part.id))) {
    parts.filter((part) => before.get(part.id) !== sent.get(part.id)).forEach(replace);
  } else {
    main.innerHTML = html;
    document.body.className = sent.has("notice") ? "notice" : isTv ? "table" : "player";
  }
  if (!main.contains(saidOf)) say("");
  if (main.querySelector("form") !== form) hold();
  if (asked() && asked() !== wasAsked) document.getElementById("roll").scrollIntoView({ block: "nearest" });
  fit();
}

// The ticket of whatever is theirs to answer.
function asked() {
  const roll = document.getElementById("roll");
  return roll && roll.dataset.asked;
}

// Nobody can scroll a TV. Each part shrinks until it fits, and the news leaves out the older items that don't.
function fit() {
  if (!document.body.classList.contains("table")) return;
  if (document.getElementById("head").classList.contains("calm")) scales.clear();
  const spills = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
  for (const part of main.querySelectorAll(".fitted")) {
    const older = [...part.querySelectorAll(".older")];
    let scale = (part.id !== "news" && scales.get(part.id)) || 1;
    part.style.setProperty("--fit", scale);
    const shrink = (least) => {
      while (spills(part) && scale > least) part.style.setProperty("--fit", (scale -= 0.05));
    };
    older.forEach((item) => (item.hidden = true));
    shrink(0.3);
    older.forEach((item, place) => {
      const before = scale;
      item.hidden = false;
      if (place < LINGERING) shrink(0.5);
      item.hidden = spills(part);
      if (item.hidden) part.style.setProperty("--fit", (scale = before));
    });
    scales.set(part.id, scale);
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
  if (!words) return;
  said.scrollIntoView({ block: "nearest" });
  sayingTimer = setTimeout(say, SAYING, "");
}

function close() {
  clearTimeout(timer);
  if (stream) stream.close();
  stream = null;
}

function next(wait, action) {
  clearTimeout(timer);
  timer = setTimeout(action, wait);
}

function open() {
  close();
  if (document.hidden) return;
  stream = new EventSource(`${here}/events`);
  isPolling = false;
  next(FIRST_VIEW, poll);
  stream.addEventListener("beat", heard);
  stream.addEventListener("view", heard);
  // A stream does not say why it ended, and the page does.
  stream.addEventListener("gone", lost);
  stream.addEventListener("error", lost);
}

function wake() {
  hold();
  open();
}

// What a stream gives up after holding it back is out of date.
function heard(event) {
  if (isPolling) return;
  line.hidden = true;
  next(SILENCE, poll);
  if (event.type === "view") show(JSON.parse(event.data));
}

function lost() {
  close();
  poll();
}

// Gives the status and the text. With no reply in time, the status is 0.
async function ask(path, options) {
  const asking = new AbortController();
  const giveUp = setTimeout(() => asking.abort(), PATIENCE);
  try {
    const response = await fetch(path, Object.assign({ signal: asking.signal }, options));
    return { status: response.status, text: await response.text() };
  } catch (error) {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(giveUp);
  }
}

// A redo, or showing the character again, brings a dead link back. The TV's never comes back.
async function poll() {
  isPolling = true;
  const since = stream;
  const { status, text } = await ask(here);
  if (stream !== since) return;
  const view = new DOMParser().parseFromString(text, "text/html").querySelector("#line + main");
  line.hidden = Boolean(view) && (status === 200 || status === 404);
  if (line.hidden && isTv && status === 404) location.replace("/");
  else if (line.hidden) show(view.innerHTML);
  next(status === 404 ? RETRY_DEAD : RETRY, stream ? poll : open);
}

// Sending it again is safe: a ticket settles one roll, once.
async function answer(form, dice) {
  if (!takesAnswer(form)) return;
  sending = form;
  setButtons();
  say("");
  const body = JSON.stringify({ ticket: Number(form.dataset.ticket), dice });
  const { status, text } = await ask(`${here}/answer`, { method: "POST", body });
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
  answer(event.target, new FormData(event.target).getAll("answer").join(" "));
});
// A die's box is left as soon as no further digit could be meant for it.
main.addEventListener("input", ({ target: box }) => {
  say("");
  const [sides, following] = [Number(box.dataset.sides), box.nextElementSibling];
  const isFull = box.value * 10 > sides || (sides === 10 && box.value === "0");
  if (isFull && following && following.matches("input")) {
    following.focus();
    following.select();
  }
});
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
addEventListener("resize", () => {
  scales.clear();
  fit();
});
addEventListener("pagehide", close);
fit();
wake();
