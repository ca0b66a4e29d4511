// Keeps what a person has typed, for when they come Back or have to sign in again. Pages
// are never cached, so the browser would not. It stays in this tab, and is never sent by itself.
"use strict";

{
  const { address, posted } = document.body.dataset;
  const fields = [...document.querySelectorAll("form[method=post] :is(textarea, select, input:not([type=hidden]))[name]")];
  const isBox = (field) => field.type === "checkbox";
  const nameOf = (field) => field.id || field.value;

  // Each entry in the history has a draft of its own. Replacing the entry also makes a form's
  // answer an ordinary page, which Back can load without asking to send the form again.
  const draft = history.state?.draft ?? `draft ${Math.random()}`;
  history.replaceState({ draft }, "", posted === undefined ? location.href : address + location.hash);

  // Only what was typed is kept, so that other fields show what is now stored. That ordinary
  // page has none of what the form's answer was filled in with, so there all of it counts.
  const typed = new Set(posted === undefined ? [] : fields);
  addEventListener("input", (event) => typed.add(event.target));

  const keep = (key, sentForm) => {
    const kept = fields.filter((field) => typed.has(field) || (isBox(field) && field.checked));
    if (kept.length === 0) return sessionStorage.removeItem(key);
    const values = JSON.stringify(kept.map((field) => [nameOf(field), isBox(field) ? field.checked : field.value, field.form === sentForm]));
    try {
      sessionStorage.setItem(key, values);
    } catch {
      sessionStorage.clear(); // It holds only a few large pastes, and the latest matters most.
      sessionStorage.setItem(key, values);
    }
  };
  const restore = (key, accepted) => {
    const values = new Map(JSON.parse(sessionStorage.getItem(key))?.filter(([, , wasSent]) => !(wasSent && accepted)));
    for (const field of fields.filter((field) => values.has(nameOf(field)))) {
      field[isBox(field) ? "checked" : "value"] = values.get(nameOf(field));
      typed.add(field);
    }
  };

  // The page that reports on a form gets back what was typed in the other forms and, if it failed, in that one.
  const sent = `sent ${location.pathname}`;
  const outcome = document.getElementById("outcome");
  if (outcome) restore(sent, !outcome.matches(".bad"));
  sessionStorage.removeItem(sent);
  restore(draft);

  // After a form has failed outright, its draft is with the entry before this one.
  document.querySelector("[data-posted] #back")?.addEventListener("click", (event) => {
    event.preventDefault();
    history.back();
  });

  // A browser may still bring a page back from its memory, with mistakes that have since been corrected.
  addEventListener("pageshow", (event) => event.persisted && "neverStale" in document.body.dataset && location.reload());

  addEventListener("pagehide", () => keep(draft));
  addEventListener("submit", (event) => {
    if (event.target.matches(".account")) {
      fields.length = 0;
      sessionStorage.clear();
    }
    keep(sent, event.target);
  });
}
