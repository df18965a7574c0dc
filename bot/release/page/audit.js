// The report's filters, and the rescue of what the page of 0.2.0 kept in the browser.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const form = $("#filters");
const fields = [...form.querySelectorAll("input, select")];
const rows = [...document.querySelectorAll("article")];
const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "1" : "") : field.value);

function passes(row, field) {
  const wanted = valueOf(field);
  const has = row.dataset[field.name];
  if (field.name !== "words") return !wanted || has.split(" ").includes(wanted);
  // A number stands for itself, and not for all that begin with it.
  const ended = (text) => text.toLowerCase().replace(/(#\d+)\W?/g, "$1\0 ");
  return ended(wanted).split(" ").every((word) => ended(has).includes(word));
}

function filter() {
  for (const row of rows) row.hidden = !fields.every((field) => passes(row, field));
  form.elements.shown.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = wanted.has(field.name);
    else field.value = wanted.get(field.name) ?? "";
  }
  filter();
}

// JSON's strings are YAML's, but for these characters, which YAML refuses or takes for line ends.
function yamlLine(indent, key, value) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return value === undefined ? "" : `\n${indent}${key}: ${JSON.stringify(value).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escape)}`;
}

function offerOldWork() {
  const maps = JSON.parse($("#given").textContent);
  const prefix = `relnote:${document.body.dataset.project}:`;
  for (const name of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
    const key = name.slice(prefix.length);
    const { text, withheld, read, seen } = JSON.parse(localStorage[name]) ?? {};
    const row = document.getElementById(`pr-${key}`);
    const isStale = row && seen !== row.dataset.note;
    if (read && row && !isStale) $(".read", row).hidden = false;
    if (!(text?.trim() || withheld || (withheld === false && maps[key]))) continue;
    $("#old-work").hidden = false;
    // A repeat of the note would otherwise be published in the old words.
    for (const number of [key, ...rows.filter((each) => each.dataset.repeats === key).map((each) => each.id.slice(3))]) {
      const map = (maps[number] ??= { note: {}, otherKeys: "" });
      if (text?.trim() && !withheld) map.note.text = text.trim().toWellFormed();
      if (withheld || map.note.do_not_publish) map.note.do_not_publish = withheld ?? true;
      if (isStale) map.was = seen;
    }
  }
  const documents = Object.entries(maps).map(([number, { note: { pr_body, ...note }, was, otherKeys }]) => {
    const lines = Object.entries(note).map(([key, value]) => yamlLine("  ", key, value));
    const seen = yamlLine("", "pr_body", pr_body) + (otherKeys.includes("was:") ? "" : yamlLine("", "was", was));
    return `pr: ${number}\nreleasenote:${lines.join("") || " {}"}${seen}\n${otherKeys}`;
  });
  $("#save").href = URL.createObjectURL(new Blob([documents.join("---\n")]));
}

form.addEventListener("input", () => {
  filter();
  history.replaceState(null, "", `#${new URLSearchParams(fields.filter(valueOf).map((field) => [field.name, valueOf(field)]))}`);
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", followAddress);
followAddress();
offerOldWork();
