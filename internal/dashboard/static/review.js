// Answers the Review page's questions in place. Without this, each question is a link to a page of its own.
"use strict";

{
  // A card takes no answer until it has been on screen for this long, in milliseconds. Otherwise the
  // second half of a double press would answer the next question unseen.
  const timeToSee = 500;

  const list = [...document.querySelectorAll("#questions > .question")];
  const end = document.getElementById("end");
  // done has the questions that were answered or skipped, for undoing in reverse.
  const done = [];
  let busy = false;

  const current = () => document.querySelector(".question.current");
  const stateOf = (question) => question?.querySelector(".answer")?.dataset.state;
  const announce = (text) => (document.getElementById("announced").textContent = text);

  const showScripted = () => {
    for (const element of document.querySelectorAll("[data-scripted]")) element.hidden = false;
  };

  const count = () => {
    const counter = document.querySelector("#review [aria-current] b");
    counter.dataset.total ??= counter.textContent.replaceAll(",", "");
    const settled = list.filter((question) => ![undefined, "asked"].includes(stateOf(question)));
    counter.textContent = (counter.dataset.total - settled.length).toLocaleString("en");
  };

  const complain = (question, text) => {
    question.querySelector(".trouble")?.remove();
    question.querySelector(".asks").after(Object.assign(document.createElement("p"), { className: "alert bad trouble", role: "alert", textContent: text }));
  };

  const addressOf = (question) => question.querySelector(".title").href;
  const pageIn = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

  // load puts a question's card in place, after sending a form if there is one. It reports whether that went through.
  const load = async (question, form) => {
    question.querySelector(".trouble")?.remove();
    question.ariaBusy = "true";
    try {
      const response = await fetch(addressOf(question), form && { method: "POST", body: form });
      if (new URL(response.url).pathname === "/signin") {
        location.assign(`/signin?next=${encodeURIComponent(location.pathname + location.search)}`);
        return false;
      }
      const page = await pageIn(response);
      const card = page.querySelector(".answer");
      if (card) {
        question.querySelector(".answer")?.remove();
        question.append(card);
        question.querySelector(".asks .tag")?.remove(); // It may be out of date, and the card says more.
      }
      if (!response.ok) complain(question, (page.getElementById("outcome") ?? page.querySelector("main") ?? page.body).textContent.trim());
      return response.ok;
    } catch {
      complain(question, "Dejaplan did not answer, so it is not known whether that was saved. Try again; a second try does no harm.");
      return false;
    } finally {
      question.ariaBusy = null;
      showScripted();
      count();
    }
  };

  const show = (question) => {
    current()?.classList.remove("current");
    if (end) end.hidden = Boolean(question);
    if (!question) return end?.focus();
    question.classList.add("current");
    question.querySelector(".answer")?.focus({ preventScroll: true });
    // What came of the last answer stays in view, with its Undo.
    const previous = question.previousElementSibling;
    (previous && previous === done.at(-1) ? previous : question).scrollIntoView({ block: "start" });
  };

  // An answer can settle later questions too, or change what they would write, so each is loaded as it comes up.
  const goOn = async (from) => {
    for (const question of list.slice(list.indexOf(from) + 1)) {
      if (stateOf(question) === "answered") continue;
      if (!(await load(question)) || stateOf(question) === "asked") return show(question);
    }
    show(undefined);
  };

  const open = async (question) => {
    await load(question);
    show(question);
  };

  const send = (question, reply) => {
    const form = new URLSearchParams(new FormData(question.querySelector(".replies")));
    form.set("reply", reply);
    return load(question, form);
  };

  const answer = async (question, reply) => {
    if (stateOf(question) !== "asked") return;
    if (reply !== "skip") {
      const sent = await send(question, reply);
      if (!sent || !["answered", "queued"].includes(stateOf(question))) return show(question);
    }
    announce(reply === "skip" ? "Skipped." : `Answered ${reply}.`);
    done.push(question);
    await goOn(question);
  };

  // An answer from before this page was loaded is shown first, and the next press undoes it.
  const showLastAnswer = async () => {
    const answered = document.getElementById("answered");
    if (!answered) return announce("There is nothing to undo.");
    answered.open = true;
    await open(answered.querySelector(".question"));
  };

  const undo = async (question) => {
    if (!question) return showLastAnswer();
    const wasSkipped = stateOf(question) === "asked";
    if (await (wasSkipped ? load(question) : send(question, "undo"))) {
      announce("Undone.");
      if (!list.includes(question)) return location.reload(); // It moves from the answers to the list.
      if (done.includes(question)) done.splice(done.lastIndexOf(question), 1);
      // The questions that its answer had settled may be open again.
      for (const other of list.filter((other) => stateOf(other) === "stale")) other.querySelector(".answer").remove();
      count();
    }
    show(question);
  };

  // alone runs one step at a time, and drops what is pressed meanwhile.
  const alone = async (step) => {
    if (busy) return;
    busy = true;
    delete document.body.dataset.ready;
    try {
      await step();
    } finally {
      setTimeout(() => {
        busy = false;
        document.body.dataset.ready = "";
      }, timeToSee);
    }
  };

  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
    const key = event.key.toLowerCase();
    const reply = { y: "yes", n: "no", s: "skip" }[key];
    if (reply) alone(() => answer(current(), reply));
    if (key === "u") alone(() => undo(stateOf(current()) === "answered" ? current() : done.at(-1)));
  });

  document.addEventListener("click", (event) => {
    const question = event.target.closest(".question");
    const pressed = event.target.closest(".replies button, .asks .title");
    if (!question || !pressed || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (pressed.matches(".title")) alone(() => open(question));
    else if (pressed.value === "undo") alone(() => undo(question));
    else alone(() => answer(question, pressed.value));
  });

  // refresh brings a queued card up to date. Nobody asked for that, so it must not get in their way: the
  // Undo button stays in place, with its focus and any press that has begun, and a failure is not reported.
  const refresh = async (card) => {
    const page = await fetch(addressOf(card.closest(".question"))).then(pageIn).catch(() => null);
    const fresh = page?.querySelector(".answer");
    if (!fresh || busy || !card.isConnected) return;
    const said = fresh.querySelector(".said"); // A card has this while it has an Undo.
    if (said) {
      card.dataset.state = fresh.dataset.state;
      card.toggleAttribute("data-queued", fresh.hasAttribute("data-queued"));
      card.querySelector(".said").replaceWith(said);
      card.querySelector(".alert")?.remove();
      card.prepend(...fresh.querySelectorAll(".alert"));
    } else {
      card.replaceWith(fresh);
    }
    showScripted();
    count();
  };

  // While an answer or its writes are queued, its card is looked at again. That gets rarer, since the wait can be long.
  const refreshQueued = async (pause) => {
    const queued = [...document.querySelectorAll("[data-queued]")];
    for (const card of queued) {
      if (!busy && card.isConnected) await refresh(card);
    }
    setTimeout(refreshQueued, pause, queued.length ? Math.min(2 * pause, 8000) : 1000);
  };
  refreshQueued(1000);

  showScripted();
  document.body.dataset.ready = "";
}
