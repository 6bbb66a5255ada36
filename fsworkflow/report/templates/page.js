"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Sorting. A cell with no value goes last in both directions.
const collator = new Intl.Collator("en", { numeric: true });

function sortKey(cell, asText) {
  const text = cell.textContent.trim();
  if (asText && !/^−?\d\.\d+ to /.test(text)) return text || null;
  const value = parseFloat(text.replace("−", "-").replace("<", "").replaceAll(",", ""));
  return Number.isNaN(value) ? null : value - (text.startsWith("<") ? 1e-9 : 0);
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const asText = heading.classList.contains("t");
  const rows = [...body.rows].map((row) => [sortKey(row.cells[heading.cellIndex], asText), row]);
  rows.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
  });
  body.append(...rows.map(([, row]) => row));
}

document.addEventListener("click", ({ target }) => {
  const heading = target.closest("thead th");
  if (heading) sortBy(heading);
});

// Tabs. Without scripts, the panels stand one below the other.
for (const tabs of all(".tabs")) {
  const panels = [...tabs.children];
  if (panels.length < 2) continue;
  const bar = document.createElement("nav");
  const show = (chosen) =>
    panels.forEach((panel, i) => {
      panel.hidden = i !== chosen;
      bar.children[i].ariaPressed = i === chosen;
    });
  panels.forEach((panel, i) => {
    const button = bar.appendChild(document.createElement("button"));
    button.textContent = panel.dataset.tab;
    button.onclick = () => show(i);
  });
  tabs.prepend(bar);
  show(0);
}

// Method switches: a method's class is on its curves, its rows and the headings of its columns.
function applySwitch(box) {
  for (const part of all("." + box.value)) {
    const parts = part.matches("th")
      ? [...part.closest("table").rows].map((row) => row.cells[part.cellIndex])
      : [part];
    for (const each of parts) each.classList.toggle("off", !box.checked);
  }
}

const boxes = all(".switches input");
for (const box of boxes) {
  box.onchange = () => applySwitch(box);
  if (!box.checked) applySwitch(box);
}
for (const button of all(".switches button")) {
  button.onclick = () => {
    for (const box of boxes) {
      box.checked = button.dataset.all === "on";
      applySwitch(box);
    }
  };
}
