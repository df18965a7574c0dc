// The changelog as it will read. Every text on offer comes laid out, and a typed one goes into a frame.

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function framed(frame, text) {
  let [lead, tail] = /[.!?…:]$/.test(text) ? frame.stopped : frame.bare;
  // A tag at the start of the text takes the place of the frame's.
  if (/^\[\w+\] /.test(text)) lead = lead.replace(/\[\w+\] $/, "");
  const words = text.endsWith(".") ? text.slice(0, -1) : text;
  const end = /[!?…:]$/.test(text) ? tail.replace(/^\./, "") : tail;
  return { ...frame, line: (lead + words + end).replace(/\n(?=.)/g, "\n  ") };
}

function itemsOf(row) {
  const text = publishedText(row);
  if (!text) return isWithheld(row) ? [] : (row.listed ?? []);
  const offered = row.wordings.find((it) => it.text === text);
  if (offered) return offered.items;
  if (!row.frames.length) return [];
  const paragraphs = text.split("\n\n").map((it) => it.trim()).filter(Boolean);
  if (row.frames.length === 1 || paragraphs.length !== row.frames.length) return [framed(row.frames[0], text)];
  return row.frames.map((frame, at) => framed(frame, paragraphs[at]));
}

// The page's blocks: a heading's text, or a list of items.
function changelogBlocks() {
  const items = rows.flatMap((row) => itemsOf(row).map((item) => ({ ...item, row }))).concat(data.listed);
  const blocks = [data.heading];
  let above = null;
  for (const item of items.sort((one, other) => one.rank - other.rank)) {
    const first = item.headings.findIndex((heading, at) => heading !== above?.[at]);
    if (first >= 0) blocks.push(...item.headings.slice(first));
    if (first >= 0 || !above) blocks.push([]);
    blocks.at(-1).push(item);
    above = item.headings;
  }
  return blocks;
}

// Code, bold text and the words of links. Each piece is set as text, so no markup in a note takes effect.
function inline(text) {
  const marks = /(`+)(.+?)\1|\[([^[\]\n]+)\]\(https?:[^()\s]*\)|\*\*([^*\n]+)\*\*/g;
  const nodes = [];
  let at = 0;
  for (const found of text.matchAll(marks)) {
    const [whole, , code, link, bold] = found;
    nodes.push(text.slice(at, found.index));
    if (link) nodes.push(element("span", link.replaceAll("`", ""), "link"));
    else nodes.push(code ? element("code", code) : element("strong", bold));
    at = found.index + whole.length;
  }
  return [...nodes, text.slice(at)];
}

function renderedBlock(block, at) {
  if (typeof block === "string") {
    const isDeep = block.startsWith(`${data.heading.match(/^#*/)[0]}##`);
    const heading = element(at === 0 ? "h2" : isDeep ? "h4" : "h3", "");
    heading.append(...inline(block.replace(/^#+ |^[=~^*-]{3,}$/gm, "").trim()));
    return heading;
  }
  const list = element("ul", "");
  for (const { line, row } of block) {
    const item = element("li", "", row && isChanged(row) ? "changed" : "");
    const opener = Object.assign(element("button", "Open"), { type: "button", value: rows.indexOf(row) });
    opener.dataset.action = "open";
    item.append(...inline(line.replace(/^\s*[-*+] +/, "").replace(/(?<!\n)\n +(?=[^\s*-])/g, " ")), " ", row ? opener : "");
    list.append(item);
  }
  return list;
}

function showPreview() {
  const blocks = changelogBlocks();
  const items = blocks.filter(Array.isArray).flat();
  const links = items.filter((it) => it.row).sort((one, other) => one.row.key - other.row.key).flatMap((item) => item.links);
  const texts = blocks.map((block) => (typeof block === "string" ? block : block.map((it) => it.line).join("\n")));
  const missing = rows.filter((row) => outcomeOf(row) === "missing" && !row.listed?.length).length;
  const caveats = [
    !items.length && "No note would be published.",
    missing && `Left out for want of a note: ${missing}.`,
    items.some((item) => item.bare) && "A text that you typed keeps its place here, though its words may move it.",
  ];
  const [rendered, source, markup] = ["rendered", "source", "markup"].map((id) => document.getElementById(id));
  document.getElementById("caveats").textContent = caveats.filter(Boolean).join(" ");
  source.textContent = `${[...texts, [...new Set(links)].join("\n")].filter(Boolean).join("\n\n")}\n`;
  rendered.replaceChildren(...blocks.map(renderedBlock));
  source.hidden = !markup.checked;
  rendered.hidden = markup.checked;
}

