const form = document.getElementById("filters");
const rows = [...document.querySelectorAll("article")].map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
  rules: element.dataset.rules.split(" "),
}));

function filter() {
  const { outcome, rule, words, fixed, shown } = form.elements;
  const wanted = words.value.toLowerCase().split(/\s+/);
  for (const { element, text, rules } of rows) {
    element.hidden = !(
      (!outcome.value || element.dataset.outcome === outcome.value) &&
      (!rule.value || rules.includes(rule.value)) &&
      (!fixed.checked || "fixed" in element.dataset) &&
      wanted.every((word) => text.includes(word))
    );
  }
  shown.value = `${rows.filter(({ element }) => !element.hidden).length} of ${rows.length} shown`;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// A browser restores the form's values on reload without an input event.
window.addEventListener("pageshow", filter);
filter();
