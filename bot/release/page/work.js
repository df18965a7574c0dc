// The editor's decisions: what follows from them, how they are kept, and the maps that they make.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const rows = data.rows;
const byKey = new Map(rows.map((row) => [row.key, row]));
const MAPS_FILE = "relnote-maps.yaml";
let withFixes = false;
let storageWorks = true;

function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`relnote:${data.project}:${name}`));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`relnote:${data.project}:${name}`, JSON.stringify(value));
  } catch {
    storageWorks = false;
  }
}

const mapOf = (row) => data.maps[row.key] ?? {};
const wordingOf = (row, kind) => row.wordings.find((it) => it.kind === kind);
const authorsText = (row) => wordingOf(row, "author")?.text ?? "";

// A row's work is {text, withheld, read, seen}. Each row is stored alone, so that two tabs lose nothing.
function loadWork() {
  withFixes = recall("fixes") === true;
  for (const row of rows) row.work = recall(row.key) ?? {};
}

function setWork(row, work) {
  row.work = { ...work, seen: authorsText(row) };
  remember(row.key, row.work);
}

const isStale = (row) => row.work.seen !== undefined && row.work.seen !== authorsText(row);
const isRead = (row) => Boolean(row.work.read) && !isStale(row);

// The text that the editor typed or took, if it is not what stands anyway.
function ownText(row) {
  const text = row.editable ? row.work.text?.trim() : "";
  return text && text !== row.standing ? text : "";
}

function isWithheld(row) {
  if (!row.editable) return false;
  if (/^none\.?$/i.test(ownText(row))) return true;
  if (row.work.withheld !== undefined) return row.work.withheld;
  // Once the first of two equal notes changes, the second would be published in the old words.
  if (!ownText(row) && row.repeats.some((key) => key !== row.key && isChanged(byKey.get(key)))) return true;
  return Boolean(mapOf(row).do_not_publish);
}

// The author's text has to be in a map if --fix is to leave it alone.
const isPinned = (row) => row.editable && row.work.text === row.standing && Boolean(automaticFix(row));
const automaticFix = (row) => (withFixes && row.takesFixes ? wordingOf(row, "fix") : undefined);

function isChanged(row) {
  return Boolean(ownText(row)) || isPinned(row) || isWithheld(row) !== (row.editable && Boolean(mapOf(row).do_not_publish));
}

// The text that the changelog will have, or "".
function publishedText(row) {
  if (isWithheld(row)) return "";
  return ownText(row) || (isPinned(row) ? row.standing : (automaticFix(row)?.text ?? row.standing));
}

function outcomeOf(row) {
  if (publishedText(row)) return "published";
  return isWithheld(row) && row.outcome !== "duplicate" ? "none" : row.outcome;
}

function isOpen(row, finding) {
  const text = publishedText(row);
  if (isWithheld(row)) return false;
  if (text === row.standing) return true;
  return text === wordingOf(row, "fix")?.text && !finding.fixable;
}

const openFindings = (row) => row.findings.filter((finding) => isOpen(row, finding));

// Whether the audit asks for a person, whatever the editor has done since.
function asksForPerson(row) {
  if (row.warns || row.blocks || row.outcome === "missing") return true;
  if (row.signedOff || row.outcome === "reverted" || row.outcome === "duplicate") return false;
  return row.findings.length > 0 || (row.awaitsSignOff && row.outcome === "published" && !mapOf(row).text);
}

function needsPerson(row) {
  if (isStale(row) && (isChanged(row) || row.work.read)) return true;
  if (isRead(row) || !asksForPerson(row)) return false;
  if (openFindings(row).length) return true;
  return !isChanged(row) && (row.warns || row.awaitsSignOff || row.outcome === "missing");
}

// JSON's strings are YAML's, but for these characters, which YAML refuses or takes for line ends.
function yamlValue(value) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escape);
}

function changedMap(row) {
  const { pr_body, ...map } = mapOf(row);
  if (isWithheld(row)) return { ...map, do_not_publish: true };
  if (map.do_not_publish) map.do_not_publish = false;
  if (ownText(row) || isPinned(row)) map.text = publishedText(row).toWellFormed();
  return map;
}

// The maps that the audit was given, with the editor's changes on top, so that the file can replace them.
function mapsFile() {
  const maps = { ...data.maps };
  for (const row of rows.filter(isChanged)) maps[row.key] = changedMap(row);
  const documents = Object.entries(maps).map(([number, { pr_body, ...note }]) => {
    const fields = Object.entries(note).map(([key, value]) => `\n  ${key}: ${yamlValue(value)}`);
    const seen = pr_body ? `pr_body: ${yamlValue(pr_body)}\n` : "";
    return `pr: ${number}\nreleasenote:${fields.join("") || " {}"}\n${seen}${data.otherKeys[number] ?? ""}`;
  });
  return documents.join("---\n");
}

