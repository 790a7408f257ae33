// The page works without this script, by loading anew. With it, the page changes in place.
"use strict";

const page = document.getElementById("page");
const notice = document.getElementById("notice");
let latest = 0;
let timer;
let fading;

// morph keeps every node that it can, and with them the scroll position, the focus and typed text.
function morph(shown, fresh, kept) {
  if (shown.id === kept || shown.isEqualNode(fresh)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  let next = shown.firstChild;
  const dropUntil = (end) => {
    while (next !== end) {
      const dropped = next;
      next = next.nextSibling;
      dropped.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    let twin = next;
    while (child.id && twin && twin.id !== child.id) twin = twin.nextSibling;
    if (twin && twin.nodeName === child.nodeName && twin.id === child.id) {
      dropUntil(twin);
      next = twin.nextSibling;
      morph(twin, child, kept);
    } else {
      shown.insertBefore(child, next);
    }
  }
  dropUntil(null);
}

function say(text, tone) {
  clearTimeout(fading);
  notice.textContent = text;
  notice.className = tone;
  if (tone === "good") fading = setTimeout(say, 4000, "", "");
}

// load shows the server's answer, but for the element whose ID is kept, unless a later load overtook it.
async function load(address, { request, kept = null, done } = {}) {
  const turn = ++latest;
  clearTimeout(timer);
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(30000), ...request });
    const text = await response.text();
    if (!response.ok) return say(text, "bad");
    if (turn === latest) morph(page, new DOMParser().parseFromString(text, "text/html").getElementById("page"), kept);
    if (done) say(done, "good");
    else if (notice.className === "bad") say("", "");
  } catch {
    say(request ? "Beckon didn't answer, so that may not have been done." : "Beckon doesn't answer. This is what it last showed.", "bad");
  } finally {
    if (turn === latest) schedule();
  }
}

// refresh leaves a search's results alone, since each search may call an embeddings server.
function refresh() {
  if (document.hidden) return;
  const address = new URL(location);
  address.searchParams.delete("q");
  load(address, { kept: "results" });
}

function schedule() {
  const every = Number(page.dataset.refresh);
  if (every > 0) timer = setTimeout(refresh, Math.max(every, 1000));
}

function search(form) {
  const address = "/?" + new URLSearchParams(new FormData(form));
  history.replaceState(null, "", address);
  load(address);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.id === "search") return search(form);
  const body = new URLSearchParams(new FormData(form, event.submitter));
  load(form.action, { request: { method: "POST", body }, kept: "results", done: event.submitter.dataset.done });
});

document.addEventListener("click", (event) => {
  if (event.target.id !== "clear") return;
  event.preventDefault();
  const field = document.getElementById("q");
  field.value = "";
  field.focus();
  search(field.form);
});

document.addEventListener("keydown", (event) => {
  const field = document.getElementById("q");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || !field || event.target === field) return;
  event.preventDefault();
  field.focus();
});

document.addEventListener("visibilitychange", () => {
  if (Number(page.dataset.refresh) > 0) refresh();
});

schedule();
