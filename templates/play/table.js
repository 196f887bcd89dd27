// Sends clicks to the server, and shows the HTML that comes back. It knows none of the rules.

const FLIGHT_MS = 420, TURN_MS = 260, NOTICE_MS = 5000, POLL_MS = 1500, BUSY_POLL_MS = 250;
const CLOSED = "The table has closed. To play on, start golfstat again and open its new address.";
const KEYS = { d: "stock", p: "pile", h: "hint", n: "skip", Escape: "back", 0: "card-1-10", "-": "card-1-11", "=": "card-1-12" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SECONDS_IN_A_YEAR = 365 * 24 * 60 * 60;

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const app = $("#app"), reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let stateId = app.dataset.state, serverIsBusy = Boolean(app.dataset.busy);
let skipping = new AbortController(), noticeTimer, passTimer, draftsSent = 0;
// Settings are kept in cookies, since those outlast a change of port.
const setting = (name, usual) => Number(document.cookie.match(`golfstat-${name}=([\\d.]+)`)?.[1] ?? usual);
const pace = () => setting("pace", 1), secondsToSnap = () => setting("snap", 2);
const isWaiting = () => app.ariaBusy === "true";

function notify(text) {
  $("#notice").textContent = text;
  clearTimeout(noticeTimer);
  if (text && text !== CLOSED) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
}

// Returns the JSON reply. If there is none, it says why and returns nothing.
async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, body && post);
    if (response.status === 403) throw new Error("Another table has this port.");
    if (app.inert) (app.inert = false), notify("");
    if (response.headers.get("Content-Type").includes("json")) return await response.json();
    notify(await response.text());
  } catch {
    app.inert = true;
    notify(CLOSED);
  }
}

// Replaces an element's HTML, and moves each card of `flights` from where it lay before.
function draw(element, html, flights = []) {
  const cardAt = (place) => $(`#felt [data-place="${place}"]:not(.empty)`);
  const origins = flights.map(([from]) => cardAt(from)?.getBoundingClientRect());
  const wereDown = all("#felt .down").map((card) => card.dataset.place);
  const opened = all("details[open]").map((fold) => fold.id), scrolled = $("#felt .opponents")?.scrollTop;
  element.innerHTML = html;
  showOpponent(scrolled);
  opened.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  $("#announcer").textContent = all("[data-announce]").map((part) => part.textContent).join(" ");
  if (reducedMotion.matches || !pace()) return;
  flights.forEach(([, to], index) => origins[index] && fly(cardAt(to), origins[index]));
  for (const card of wereDown.map(cardAt).filter((card) => card?.matches(".up:not(.flying)"))) {
    card.animate({ transform: ["rotateY(90deg)", "none"] }, TURN_MS);
  }
}

// Where the opponents scroll, this keeps their place, or brings into view the cards or the player that matter now.
function showOpponent(scrolled) {
  const list = $("#felt .opponents"), seat = [".card.picked", ".card.hinted", ".to-move"].map((mark) => list?.querySelector(mark)).find(Boolean);
  if (!list) return;
  list.scrollTop = scrolled ?? 0;
  if (list.scrollHeight > list.clientHeight + 8) list.tabIndex = 0;
  else list.removeAttribute("tabindex");
  if (!seat) return;
  const room = list.getBoundingClientRect(), { top, bottom } = seat.getBoundingClientRect();
  list.scrollTop += Math.min(top - room.top - 6, 0) + Math.max(bottom - room.bottom + 6, 0);
}

// Every chance to snap lasts as long, whether or not the person has a match, so the pace tells them nothing.
function countDown() {
  const prompt = $(".prompt[data-passes-itself]");
  hold();
  if (!prompt || !secondsToSnap() || document.hidden) return;
  prompt.style.setProperty("--seconds", `${secondsToSnap()}s`);
  prompt.classList.add("counting");
  passTimer = setTimeout(() => isWaiting() || click("skip", true), 1000 * secondsToSnap());
}

function hold() {
  clearTimeout(passTimer);
  $(".prompt")?.classList.remove("counting");
}

function fly(card, origin) {
  if (!card) return;
  const { x, y, width } = card.getBoundingClientRect();
  const start = `translate(${origin.x - x}px, ${origin.y - y}px) scale(${origin.width / width})`;
  card.classList.add("flying");
  const flight = card.animate({ transform: [start, "none"] }, { duration: FLIGHT_MS * pace(), easing: "ease-in-out" });
  flight.onfinish = () => card.classList.remove("flying");
}

function show(view, flights) {
  [stateId, serverIsBusy] = [view.state_id, Boolean(view.busy)];
  draw(app, view.html, flights);
  settle();
  notify(view.notice);
}

// Restores what the server does not keep.
function settle() {
  if ($("#pace")) $("#pace").value = pace();
  if ($("#snap")) $("#snap").value = secondsToSnap();
  showOpponent($("#felt .opponents")?.scrollTop);
  countDown();
}

function focusOn(target) {
  const choices = [`[data-target="${target}"]:not(.card)`, ".prompt .main", '[data-target="skip"]', `[data-target="${target}"]`, "#felt .you button", "#felt .near button", ".prompt button"];
  choices.map($).find(Boolean)?.focus({ preventScroll: true });
}

// The nearest button on the felt in a direction. One that lies straight ahead counts as nearer.
function nearestButton(from, right, down) {
  const centre = (element) => (({ x, y, width, height }) => [x + width / 2, y + height / 2])(element.getBoundingClientRect());
  const [x0, y0] = centre(from);
  const distance = (button) => {
    const [x, y] = centre(button), ahead = (x - x0) * right + (y - y0) * down;
    return ahead > 5 ? ahead + 3 * Math.abs((x - x0) * down + (y - y0) * right) : Infinity;
  };
  return all("#felt button").filter((button) => distance(button) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}

async function animate(frames) {
  skipping = new AbortController();
  const skipped = new Promise((wake) => skipping.signal.addEventListener("abort", wake));
  for (const frame of frames) {
    if (skipping.signal.aborted || !pace()) return;
    draw($("#felt"), frame.html, frame.flights);
    await Promise.race([sleep(frame.milliseconds * pace()), skipped]);
  }
}

async function click(target, isAutomatic = false) {
  app.ariaBusy = "true";
  hold();
  notify("");
  const view = await request("click", { state_id: stateId, target });
  if (view) {
    if (/^(continue|retry)/.test(target)) scrollTo(0, 0);
    await animate(view.frames ?? []);
    show(isAutomatic && view.is_stale ? { ...view, notice: "" } : view, view.flights);
    focusOn(target);
  }
  app.ariaBusy = "false";
}

// Keeps up with other tabs, and with work that the server does in the background.
async function poll() {
  const askedAbout = stateId, status = await request("status");
  const isIdle = () => !isWaiting() && askedAbout === stateId;
  if ($("#setup")) {
    if (status && !isWaiting() && status.deals !== Number(app.dataset.deals)) location.assign("./");
  } else if (status && isIdle() && (status.state_id !== stateId || Boolean(status.busy) !== serverIsBusy)) {
    const view = await request("view"), focused = document.activeElement.dataset.target;
    if (view && isIdle()) show(view), focusOn(focused);
  }
  if (status?.busy && $("#progress")) {
    $("#doing").textContent = status.busy.doing;
    if (status.busy.share === null) $("#progress").removeAttribute("value");
    else $("#progress").value = status.busy.share;
  }
  setTimeout(poll, serverIsBusy ? BUSY_POLL_MS : POLL_MS);
}

function formValues(selects) {
  return { answers: Object.fromEntries(all(selects).map(({ name, value }) => [name, value])), tutor: Boolean($("#tutor")?.checked) };
}

async function redrawTheForm(changed) {
  const number = ++draftsSent, kept = changed.name === "game" ? "select:not([data-of-the-game])" : "select";
  app.ariaBusy = "true";
  const reply = await request("form", formValues(kept));
  if (number !== draftsSent) return;
  const focused = document.activeElement.id;
  if (reply) draw(app, reply.html);
  document.getElementById(focused)?.focus();
  app.ariaBusy = "false";
}

app.addEventListener("click", (event) => {
  const target = event.target.closest("[data-target]")?.dataset.target, onACard = event.target.closest("#felt .card");
  if (event.target.id === "hold") return hold();
  if (!target && !onACard) return;
  if (event.detail > 1) notify("A double click counts as one click.");
  else if (isWaiting()) skipping.abort();
  else if (target) click(target);
  else notify(`You cannot do that now. ${$(".prompt p").textContent}`);
});

app.addEventListener("change", ({ target }) => {
  if (["pace", "snap"].includes(target.id)) document.cookie = `golfstat-${target.id}=${target.value}; max-age=${SECONDS_IN_A_YEAR}; path=/; samesite=lax`;
  else if (target.matches("#setup select")) redrawTheForm(target);
});

app.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isWaiting()) return;
  app.ariaBusy = "true";
  const reply = await request("new", { ...formValues("select"), state_id: stateId });
  if (reply?.is_stale) stateId = reply.state_id, notify("The game in play has moved on since this page was opened. Deal again to give it up.");
  else if (reply) return location.assign("./");
  app.ariaBusy = "false";
});

document.addEventListener("keydown", (event) => {
  if (!$("#felt") || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, input")) return;
  if (event.repeat && ["Enter", " "].includes(event.key)) return event.preventDefault();
  if (["w", "Tab"].includes(event.key) || event.key in ARROWS) hold();
  if (event.key in ARROWS && event.target.closest("#felt")) {
    nearestButton(event.target, ...ARROWS[event.key])?.focus();
    return event.preventDefault();
  }
  const target = /^[1-9]$/.test(event.key) ? `card-1-${event.key}` : KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!target || event.repeat) return;
  if (isWaiting()) skipping.abort();
  else if (target !== "back" || $('[data-target="back"]')) click(target);
});

if ($("#notice").textContent) notify($("#notice").textContent);
settle();
addEventListener("resize", () => showOpponent($("#felt .opponents")?.scrollTop));
document.addEventListener("visibilitychange", countDown);
if (!$("#setup")) focusOn();
poll();
