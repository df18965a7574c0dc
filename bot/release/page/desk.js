// The desk's keys and requests. The server lays out the release after every step.
"use strict";

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const tools = $("#tools");
const form = $("#editor");
const { text, section, cites } = form.elements;
let current;
let held;
let isBusy = false;
let typing;

const shown = (selector = ".row") => all(selector).filter((each) => each.checkVisibility());
const post = (path, fields) => fetch(path, { method: "POST", body: new URLSearchParams(fields) });

function select(row) {
  if (!row) return;
  current?.classList.remove("current");
  current = row;
  row.classList.add("current");
  row.append(tools, form);
  for (const button of all("#tools [data-section]")) {
    button.ariaPressed = button.dataset.section.toLowerCase() === row.dataset.section?.toLowerCase();
  }
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

function hold(row) {
  held?.classList.remove("held");
  held = row;
  row?.classList.add("held");
}

function say(message, isProblem) {
  $("#status").textContent = message;
  $("#status").className = isProblem ? "problem" : "";
}

// Select the nearest row of this kind, going round at the end.
function go(selector, order = shown()) {
  const at = order.indexOf(current) + 1;
  select([...order.slice(at), ...order].find((row) => row.matches(selector)));
}

async function send(fields) {
  if (isBusy) return;
  document.body.ariaBusy = isBusy = true;
  const rowsMeant = { row: (held ?? current)?.id ?? "", other: held ? current.id : "" };
  try {
    show(await (await post("step", { version: $("main").dataset.version, ...rowsMeant, ...fields })).json(), fields.step);
  } catch {
    say("relnote does not answer, so this step was not saved. Run relnote edit again.", true);
  }
  document.body.ariaBusy = isBusy = false;
}

function show({ page, message, problem, focus }, step) {
  const open = all("main details").map((details) => details.open);
  const order = shown();
  const following = order[order.indexOf(current) + 1] ?? order.at(-2);
  const scrolled = $("aside").scrollTop;
  $("#desk").innerHTML = page;
  all("main details").forEach((details, at) => (details.open = open[at]));
  $("aside").scrollTop = scrolled;
  // What was typed stays until it is saved or cancelled.
  if (!problem) form.hidden = true;
  hold();
  search();
  const next = step === "leave-out" && !problem ? following?.id : focus;
  select(document.getElementById(next) ?? document.getElementById(current?.id));
  if (!form.hidden) text.focus();
  say(problem ?? message, problem);
  $("#difference")?.showModal();
}

function search() {
  const words = $("#search").value.toLowerCase().split(" ");
  for (const row of all(".row")) {
    row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    if (words[0] && !row.hidden) row.closest("details")?.setAttribute("open", "");
  }
}

async function check() {
  $("#advice").innerHTML = await (await post("check", { row: current.id, text: text.value })).text();
}

const commands = {
  next: () => go(".row"),
  previous: () => go(".row", shown().reverse()),
  marked: () => go(".marked"),
  side: () => go(current?.closest("aside") ? "article .row" : "aside .row"),
  hold: () => hold(current),
  help: () => $("#help").showModal(),
  search: () => $("#search").select(),
  edit() {
    text.value = current.dataset.words;
    cites.value = current.dataset.cites;
    section.value = "";
    form.hidden = false;
    text.focus();
    check();
  },
  cancel() {
    form.hidden = true;
    hold();
    select(current);
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step], [data-command]");
  const row = event.target.closest(".row");
  event.target.closest("a")?.setAttribute("target", "_blank");
  // The second click of a double click would land on whatever has moved under the pointer.
  if (event.detail > 1 || isBusy) return;
  if (button?.closest("#advice")) {
    text.value = button.dataset.text;
    text.focus();
    check();
  } else if (!form.hidden && button?.dataset.command !== "cancel") {
    if (!form.contains(event.target) && (button || row)) say("Save or cancel your text first.", true);
  } else {
    if (row !== current) select(row);
    if (button?.dataset.step) send(button.dataset);
    else commands[button?.dataset.command]?.();
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const withControl = event.ctrlKey || event.metaKey;
  const keyed = `[data-keys~="${CSS.escape(withControl ? `Ctrl+${key}` : key)}"]`;
  const button = shown(`.current ${keyed}, nav ${keyed}`)[0];
  if (event.isComposing || event.altKey || $("dialog[open]")) return;
  if (key === "Escape") commands.cancel();
  else if (key === "Enter" && target === text && !event.shiftKey) form.requestSubmit();
  else if (key === "Enter" && target.id === "search") commands.next();
  else if (!button || target.matches("textarea, input, select") || (key === "Enter" && target !== current)) return;
  else if (!(event.repeat && button.dataset.step)) button.click();
  event.preventDefault();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send({ step: "reword", text: text.value, section: section.value, cites: cites.value });
});
text.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(check, 200);
});
$("#search").addEventListener("input", search);
addEventListener("beforeunload", (event) => form.hidden || event.preventDefault());
