// Conveniences only: every page works without them.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

// "/" searches, "j" and "k" move through a list, and Escape closes a menu.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    document.querySelector(".menu[open] summary")?.focus();
    all(".menu[open]").forEach((menu) => (menu.open = false));
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox]), textarea, select")) return;
  const box = document.getElementById("q");
  const step = { j: 1, k: -1 }[event.key];
  if (event.key === "/" && box) {
    event.preventDefault();
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  } else if (step) {
    const titles = all("main a.title");
    titles[Math.max(titles.indexOf(document.activeElement) + step, 0)]?.focus();
  }
});

document.addEventListener("click", (event) => {
  all(".menu[open]").forEach((menu) => (menu.open = menu.contains(event.target)));
});

// A chart's values show at once, and for the keyboard too.
const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
document.body.append(tip);
for (const column of all(".chart .column")) {
  const title = column.querySelector("title");
  title.remove();
  const show = () => {
    const box = column.getBoundingClientRect();
    Object.assign(tip, { textContent: title.textContent, hidden: false });
    const fits = box.right + 8 + tip.offsetWidth < document.documentElement.clientWidth;
    tip.style.left = `${scrollX + Math.max(fits ? box.right + 8 : box.left - 8 - tip.offsetWidth, 4)}px`;
    tip.style.top = `${scrollY + box.top}px`;
  };
  for (const name of ["pointerenter", "focus"]) column.addEventListener(name, show);
  for (const name of ["pointerleave", "blur"]) column.addEventListener(name, () => (tip.hidden = true));
}

// On a phone the filters start closed. Choosing one keeps your place among them.
const filters = document.getElementById("filters");
if (filters) {
  const chosen = JSON.parse(sessionStorage.getItem("filter"));
  const narrow = filters.querySelector("summary").checkVisibility();
  sessionStorage.removeItem("filter");
  filters.open = Boolean(chosen || location.hash) || !narrow;
  const link = chosen && all(".facets a[title]").find((link) => link.title === chosen.term);
  link?.focus({ preventScroll: true });
  if (link && narrow) scrollBy(0, link.getBoundingClientRect().top - chosen.top);
  filters.addEventListener("click", (event) => {
    const link = event.target.closest(".facets a");
    if (link) sessionStorage.setItem("filter", JSON.stringify({ term: link.title, top: link.getBoundingClientRect().top }));
  });
}

const chooseAll = document.getElementById("all");
if (chooseAll) {
  const boxes = all("input[name=issue]:enabled");
  const button = document.getElementById("apply");
  const count = () => {
    const chosen = boxes.filter((box) => box.checked).length;
    Object.assign(button, { disabled: !chosen, textContent: `Apply to ${chosen} chosen` });
    chooseAll.checked = chosen > 0 && chosen === boxes.length;
  };
  chooseAll.parentElement.hidden = false;
  chooseAll.addEventListener("change", () => boxes.forEach((box) => (box.checked = chooseAll.checked)));
  chooseAll.form.addEventListener("change", count);
  count();
}

// A mistake in a draft leads to its line, and the first is selected at once.
for (const link of all("[data-line]").reverse()) {
  const select = () => {
    const box = document.getElementById("draft");
    const lines = box.value.split("\n").slice(0, link.dataset.line);
    const end = lines.join("\n").length;
    box.focus();
    box.setSelectionRange(end - lines.at(-1).length, end);
    box.scrollTop = (box.scrollHeight * (lines.length - 3)) / box.value.split("\n").length;
  };
  link.addEventListener("click", (event) => {
    event.preventDefault();
    select();
  });
  select();
}

// A paste that is too long is refused before it is sent, and so stays in its box.
for (const box of all("[data-limit]")) {
  box.addEventListener("input", () => box.setCustomValidity(new Blob([box.value]).size > box.dataset.limit ? box.dataset.tooLong : ""));
}

// While Dejaplan works on what the page shows, it is loaded again, for up to a
// minute, unless the person has begun to use it or to leave it.
const reloads = Number(sessionStorage.getItem(location.href));
if (!document.querySelector("[data-pending]")) {
  sessionStorage.removeItem(location.href);
} else if (reloads < 20) {
  const timer = setTimeout(() => {
    sessionStorage.setItem(location.href, reloads + 1);
    location.reload();
  }, 3000);
  for (const name of ["keydown", "pointerdown", "beforeunload"]) addEventListener(name, () => clearTimeout(timer));
}
