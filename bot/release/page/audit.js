// The report's filters, and the rescue of what the page of 0.2.0 kept in the browser.
"use strict";

const $ = (selector) => document.querySelector(selector);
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

// The maps hold that work alone and quote the notes that it was for, so they go on top of any others.
function offerOldWork() {
  const maps = {};
  const prefix = `relnote:${document.body.dataset.project}:`;
  for (const name of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
    const key = name.slice(prefix.length);
    const { text, withheld, read, seen } = JSON.parse(localStorage[name]) ?? {};
    const row = document.getElementById(`pr-${key}`);
    if (read && row && seen === row.dataset.note) row.classList.add("read");
    if (!text?.trim() && withheld === undefined) continue;
    maps[key] = { was: seen, releasenote: { text: text?.toWellFormed(), do_not_publish: withheld } };
    // A repeat of the note would otherwise be published in the old words.
    for (const repeat of rows) if (repeat.dataset.repeats === key) maps[repeat.id.slice(3)] ??= maps[key];
    $("#old-work").hidden = false;
  }
  const json = Object.entries(maps).map(([pr, map]) => JSON.stringify({ pr: Number(pr), ...map }, null, 2));
  // JSON is YAML, but for these characters, which YAML refuses or takes for line ends.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const yaml = json.join("\n---\n").replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escape);
  $("#save").href = URL.createObjectURL(new Blob([yaml]));
}

form.addEventListener("input", () => {
  filter();
  history.replaceState(null, "", `#${new URLSearchParams(fields.filter(valueOf).map((field) => [field.name, valueOf(field)]))}`);
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", followAddress);
followAddress();
offerOldWork();
