// The page: its rows, filters, buttons and keys.

const $ = (selector, within = document) => within.querySelector(selector);
const form = $("#filters");
const FILTERS = ["todo", "preview", "words", "outcome", "rule", "fixed", "changed"].map((name) => form.elements[name]);
const undoable = [];
let current = null;
let editing = null;
let toastTimer;

function showOwnText(row, isOwn) {
  let own = $("[data-kind=own]", row.element);
  if (!own && (isOwn || row === editing)) {
    own = $("#own").content.firstElementChild.cloneNode(true);
    $(".wordings", row.element).append(own);
  }
  if (!own) return;
  own.hidden = !isOwn && row !== editing;
  own.classList.toggle("chosen", isOwn && !isWithheld(row));
  $("pre", own).textContent = ownText(row);
  $("pre", own).hidden = row === editing;
  $("textarea", own).hidden = $("button", own).hidden = row !== editing;
}

function showRow(row) {
  const { element } = row;
  const text = publishedText(row);
  const button = (action) => $(`.actions [data-action=${action}]`, element);
  element.dataset.outcome = outcomeOf(row);
  element.classList.toggle("todo", needsPerson(row));
  element.classList.toggle("withheld", isWithheld(row));
  $(".outcome", element).textContent = isWithheld(row) && row.outcome !== "duplicate" ? "none: withheld" : outcomeOf(row);
  $(".reason", element).hidden = outcomeOf(row) !== row.outcome;
  $(".stale", element).hidden = !(isStale(row) && needsPerson(row));
  row.wordings.forEach((it, at) => $(".wordings", element).children[at].classList.toggle("chosen", it.text === text));
  element.querySelectorAll("li").forEach((item, at) => (item.hidden = !isOpen(row, row.findings[at])));
  showOwnText(row, Boolean(ownText(row)) && !row.wordings.some((it) => it.text === ownText(row)));
  button("read").textContent = isRead(row) ? "✓ Read" : "Mark as read";
  button("read").ariaPressed = isRead(row);
  button("reset").hidden = !isChanged(row) || (!row.work.text && row.work.withheld === undefined);
  if (!row.editable) return;
  button("edit").textContent = text || row.standing ? "Edit" : "Write a note";
  button("withhold").textContent = row.standing || ownText(row) ? "Withhold" : "Needs no note";
  if (isWithheld(row)) button("withhold").textContent = "Stop withholding";
  button("withhold").hidden = !text && !isWithheld(row) && row.outcome !== "missing" && !row.standing;
}

function hasWord(row, word) {
  const texts = [row.about, ownText(row), ...row.wordings.map((it) => it.text)].join(" ").toLowerCase();
  const number = word.match(/^#?(\d+)\W?$/)?.[1];
  if (!number) return texts.includes(word);
  return new RegExp(`#${number}\\b`).test(`${row.numbers} ${texts}`) || (word[0] !== "#" && texts.includes(word));
}

// Whether the row passes the filters. Leaving one out gives the counts for that filter's choices.
function passes(row, except) {
  const { todo, words, outcome, rule, fixed, changed } = form.elements;
  return (
    (!todo.checked || needsPerson(row)) &&
    (except === outcome || !outcome.value || outcomeOf(row) === outcome.value) &&
    (except === rule || !rule.value || openFindings(row).some((it) => it.rule === rule.value)) &&
    (!fixed.checked || Boolean(wordingOf(row, "fix"))) &&
    (!changed.checked || isChanged(row)) &&
    words.value.toLowerCase().split(/\s+/).filter(Boolean).every((word) => hasWord(row, word))
  );
}

function showCounts(select, has) {
  const candidates = rows.filter((row) => passes(row, select));
  for (const option of [...select.options].slice(1)) {
    option.textContent = `${option.value} (${candidates.filter((row) => has(row, option.value)).length})`;
  }
}

function showTotals() {
  const left = rows.filter(needsPerson).length;
  const asked = rows.filter((row) => asksForPerson(row) || needsPerson(row)).length;
  const changes = rows.filter(isChanged).length;
  $("#left").textContent = left;
  $("#done").textContent = `${asked - left} of ${asked} done`;
  Object.assign($("progress"), { max: asked || 1, value: asked ? asked - left : 1 });
  $("#save").textContent = changes ? `Save maps (${changes})` : "Save maps";
  $("#save").classList.toggle("unsaved", changes > 0 && recall("saved") !== mapsFile());
  $("#with-fixes").checked = withFixes;
  $("#command").textContent = `${data.command}${mapsFile() ? ` --maps ${MAPS_FILE}` : ""}${withFixes ? " --fix" : ""}`;
  $("#no-storage").hidden = storageWorks;
}

function filter() {
  const { todo, preview, outcome, rule, shown } = form.elements;
  for (const row of rows) row.element.hidden = row !== editing && !passes(row);
  const count = rows.filter((row) => !row.element.hidden).length;
  showCounts(outcome, (row, value) => outcomeOf(row) === value);
  showCounts(rule, (row, value) => openFindings(row).some((it) => it.rule === value));
  shown.value = `${count} of ${rows.length} shown`;
  $("#empty").hidden = count > 0;
  $("#empty").textContent = todo.checked && !rows.some(needsPerson) ? "Nothing needs a person." : "No change matches.";
  $("main").hidden = $(".search").hidden = preview.checked;
  $("#preview").hidden = !preview.checked;
  if (preview.checked) showPreview();
}

function showAll() {
  rows.forEach(showRow);
  showTotals();
  filter();
}

function filtersChanged({ target }) {
  if (target === form.elements.todo) form.elements.preview.checked = false;
  const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "1" : "") : field.value);
  const pairs = FILTERS.map((field) => [field.name, valueOf(field)]).filter(([, value]) => value);
  stopEditing();
  filter();
  select(null);
  scrollTo(0, 0);
  history.replaceState(null, "", `#${new URLSearchParams(pairs)}`);
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const field of FILTERS) {
    if (field.type === "checkbox") field.checked = wanted.has(field.name);
    else field.value = wanted.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = "";
  }
  filter();
  const named = rows.find((row) => wanted.has(row.element.id));
  if (named) goTo(named);
}

function select(row) {
  current?.element.classList.remove("current");
  current = row;
  row?.element.classList.add("current");
}

function goTo(row) {
  if (!row) return;
  select(row);
  row.element.focus({ preventScroll: true });
  row.element.scrollIntoView({ block: "nearest" });
}

function neighbour(step) {
  const isShown = (row) => !row.element.hidden;
  const top = form.getBoundingClientRect().bottom;
  if (!current) return rows.find((row) => isShown(row) && row.element.getBoundingClientRect().bottom > top);
  const at = rows.indexOf(current);
  return step > 0 ? rows.slice(at + 1).find(isShown) : rows.slice(0, at).findLast(isShown);
}

function announce(message, canUndo = false) {
  $("#toast").hidden = false;
  $("#toast span").textContent = message;
  $("#toast button").hidden = !canUndo;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), canUndo ? 5000 : 12000);
}

// Show what a decision changed, and move on if the row has left the list.
function settle(row) {
  rows.filter((it) => it === row || it.repeats.includes(row.key)).forEach(showRow);
  showTotals();
  filter();
  select(row);
  goTo(row.element.hidden ? (neighbour(1) ?? neighbour(-1)) : row);
}

function decide(row, work, message) {
  stopEditing();
  undoable.push({ row, work: row.work });
  setWork(row, work);
  settle(row);
  announce(`${row.name}: ${message}`, true);
}

function stopEditing() {
  const row = editing;
  editing = null;
  if (!row) return;
  if (undoable.at(-1)?.work === row.work) undoable.pop();
  showRow(row);
}

function toggle(name) {
  form.elements[name].checked = !form.elements[name].checked;
  filtersChanged({ target: form.elements[name] });
}

const actions = {
  take(row, at) {
    if (!row.editable || !row.wordings[at]) return;
    decide(row, { read: isRead(row), text: row.wordings[at].text, withheld: false }, "this text will be published.");
  },
  edit(row) {
    if (!row.editable) return;
    stopEditing();
    undoable.push({ row, work: row.work });
    editing = row;
    $("#toast").hidden = true;
    showRow(row);
    const box = $("textarea", row.element);
    box.value = publishedText(row) || ownText(row) || row.standing || (row.wordings[0]?.text ?? "");
    box.focus();
  },
  finish(row) {
    const text = $("textarea", row.element).value;
    // A draft that was put into the box counts as taken, even if it was not touched.
    if (row.outcome === "missing" && !isWithheld(row) && text) setWork(row, { text });
    stopEditing();
    settle(row);
  },
  withhold(row) {
    if (!row.editable || $("[data-action=withhold]", row.element).hidden) return;
    const withheld = !isWithheld(row);
    const text = /^none\.?$/i.test(ownText(row)) ? undefined : row.work.text;
    decide(row, { text, withheld }, withheld ? "withheld." : "no longer withheld.");
  },
  read(row) {
    const read = !isRead(row);
    decide(row, { ...row.work, read }, read ? "marked as read." : "marked as unread.");
  },
  reset: (row) => decide(row, {}, "your change is discarded."),
  undo() {
    stopEditing();
    const last = undoable.pop();
    if (!last) return;
    setWork(last.row, last.work);
    settle(last.row);
    announce(`${last.row.name}: undone.`);
  },
  open(_, at) {
    location.hash = rows[at].element.id;
  },
  save() {
    const text = mapsFile();
    if (!text) return announce("There is nothing to save yet. Marking a note as read makes no map.");
    const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
    Object.assign(document.createElement("a"), { href, download: MAPS_FILE }).click();
    remember("saved", text);
    showTotals();
    announce(`Saved. Now run: ${$("#command").textContent}`);
  },
};

const take = (kind) => (row) => actions.take(row, row.wordings.findIndex((it) => it.kind === kind));
const ROW_KEYS = {
  e: actions.edit,
  f: take("fix"),
  s: take("rewrite"),
  d: take("draft"),
  w: actions.withhold,
  r(row) {
    actions.read(row);
    if (current === row && isRead(row)) goTo(neighbour(1));
  },
};
const PAGE_KEYS = {
  j: () => goTo(neighbour(1)),
  k: () => goTo(neighbour(-1)),
  z: actions.undo,
  n: () => toggle("todo"),
  p: () => toggle("preview"),
  "/": () => form.elements.words.select(),
  "?"() {
    $("#help").open = !$("#help").open;
    scrollTo(0, 0);
  },
};

function onKey(event) {
  const { key, target } = event;
  const withControl = event.ctrlKey || event.metaKey;
  if (event.isComposing || event.altKey) return;
  if (withControl && key === "s") actions.save();
  else if (editing && (key === "Escape" || (withControl && key === "Enter"))) actions.finish(editing);
  else if (target === form.elements.words && key === "Enter") goTo(neighbour(1));
  else if (withControl || target.matches("textarea, select, [type=search]")) return;
  else if (PAGE_KEYS[key]) PAGE_KEYS[key]();
  else if (ROW_KEYS[key] && current?.element.offsetHeight) ROW_KEYS[key](current);
  else return;
  event.preventDefault();
}

const rowAround = (node) => rows.find((row) => row.element.contains(node));

document.addEventListener("keydown", onKey);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  const row = rowAround(target);
  if (button) actions[button.dataset.action](row, button.value);
  else if (target.closest(".chosen pre") && getSelection().isCollapsed) actions.edit(row);
});
$("main").addEventListener("focusin", ({ target }) => select(rowAround(target)));
$("main").addEventListener("input", ({ target }) => {
  setWork(editing, { read: isRead(editing), text: target.value, withheld: target.value.trim() ? false : undefined });
  showRow(editing);
  showTotals();
});
$("#with-fixes").addEventListener("change", ({ target }) => {
  withFixes = target.checked;
  remember("fixes", withFixes);
  showAll();
});
$("#markup").addEventListener("change", showPreview);
form.addEventListener("input", filtersChanged);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", followAddress);
addEventListener("storage", () => {
  loadWork();
  showAll();
});
addEventListener("beforeunload", (event) => {
  if (!storageWorks && rows.some(isChanged)) event.preventDefault();
});

document.querySelectorAll("article").forEach((article, at) => (rows[at].element = article));
loadWork();
showAll();
followAddress();
