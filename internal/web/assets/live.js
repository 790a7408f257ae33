// The server renders every page. This script fetches them, because it alone can send the session:
// links, forms and Back all go through load, so a new page needs nothing here.
"use strict";

const page = document.getElementById("page");
const notice = document.getElementById("notice");
const checkEvery = 5000;
const checkTimeout = 10000;
const loadTimeout = 30000;

// session serves this tab alone where the browser refuses to store it.
let session = "";
// shownAddress is the address, without its fragment, that the page on show belongs to.
let shownAddress = currentAddress();
let latestLoad = 0;
let staleSince = null;
let refreshTimer;
let noticeTimer;
let keyIsHeld = false;
let lastPress = null;

function currentAddress() {
  return location.pathname + location.search;
}

// keepSession stores the session that the sign-in link brought, and takes the token out of the address.
function keepSession() {
  const address = new URL(location);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
    shownAddress = currentAddress();
  }
  const carrier = document.getElementById("session");
  if (!carrier) return;
  carrier.remove();
  try {
    localStorage.setItem("beckon-session", carrier.dataset.session);
  } catch {
    session = carrier.dataset.session;
    say("This browser stores nothing for the site, so the sign-in ends with this page.", "held");
  }
}

function readSession() {
  try {
    return session || localStorage.getItem("beckon-session") || "";
  } catch {
    return "";
  }
}

function ask(address, timeout, request) {
  const headers = { "Beckon-Session": readSession() };
  return fetch(address, { ...request, headers, mode: "same-origin", signal: AbortSignal.timeout(timeout) });
}

// morph keeps every node that it can, and with them the scroll position, the focus and typed text.
function morph(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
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
      morph(twin, child);
    } else {
      shown.insertBefore(child, next);
    }
  }
  dropUntil(null);
}

function say(text, tone) {
  clearTimeout(noticeTimer);
  notice.textContent = text;
  notice.className = tone;
  if (tone !== "bad" && text) noticeTimer = setTimeout(say, 8000, "", "");
}

function element(name, text) {
  const made = document.createElement(name);
  made.textContent = text;
  return made;
}

function showPage(html, isNewPage) {
  if (isNewPage) page.replaceChildren();
  morph(page, new DOMParser().parseFromString(html, "text/html").getElementById("page"));
  staleSince = null;
  if (notice.className === "bad") say("", "");
}

function showSignedOut() {
  // An answer that is still on its way must not fill the page again.
  latestLoad++;
  clearTimeout(refreshTimer);
  morph(page, document.getElementById("signed-out").content.firstElementChild.cloneNode(true));
  staleSince = null;
  say("", "");
}

// showStale puts a warning in the place of the parts' states, which are no longer known.
function showStale(state, remedy) {
  staleSince ??= new Date();
  const since = staleSince.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });
  const warning = element("p", " ");
  warning.className = "trouble";
  warning.prepend(element("b", `Beckon is ${state} since ${since}.`));
  warning.append(element("span", remedy));
  (document.getElementById("health") ?? page).replaceChildren(warning);
  page.classList.add("stale");
}

function showUnreachable() {
  showStale("not reachable", 'Run "beckon status" on its computer, and "beckon start" if it has stopped. ' +
    "If you use a tunnel, check that too. This page keeps trying.");
  if (!isEmpty()) say("Beckon doesn't answer. This is what it last showed.", "bad");
}

function isEmpty() {
  return "empty" in page.dataset;
}

// load shows the page at an address, unless a later load overtakes it. It gives the address that the
// server led it to, or null if it showed no page.
async function load(address, { request, isNewPage = false } = {}) {
  const turn = ++latestLoad;
  clearTimeout(refreshTimer);
  try {
    const response = await ask(address, loadTimeout, request);
    const text = await response.text();
    if (turn !== latestLoad && (response.ok || !request)) return null;
    if (response.ok) {
      showPage(text, isNewPage);
      return response.url;
    }
    if (response.status === 401) showSignedOut();
    else if (response.status > 500) showUnreachable();
    else if (response.status === 500 && !request) showStale("failing", text);
    else say(text, "bad");
  } catch {
    if (turn === latestLoad) showUnreachable();
    if (request) say("Beckon didn't answer, so that may not have been done.", "bad");
  } finally {
    if (turn === latestLoad) scheduleRefresh();
  }
  return null;
}

// refresh asks for the address that the page gave, which names its group and its search's results.
function refresh() {
  if (document.hidden) return;
  if (isEmpty() || shownAddress !== currentAddress()) return showCurrentAddress();
  return load(page.dataset.address);
}

function scheduleRefresh() {
  const every = Number(page.dataset.refresh);
  if (every > 0) refreshTimer = setTimeout(refresh, Math.max(every, 1000));
}

// checkSession notices a sign-out or a stop even on a page that is hidden or never refreshes.
async function checkSession() {
  try {
    const response = await ask("/session", checkTimeout);
    if (response.status === 401) showSignedOut();
    else if (response.status > 500) showUnreachable();
    else if (response.ok && (staleSince || isEmpty())) await refresh();
  } catch {
    showUnreachable();
  }
  setTimeout(checkSession, checkEvery);
}

async function showCurrentAddress() {
  if (!await load(currentAddress(), { isNewPage: true })) return;
  shownAddress = currentAddress();
  scrollTo(0, history.state?.scroll ?? 0);
}

// go moves to another address, and leaves the present one for Back.
async function go(address, isNewPage) {
  const scroll = scrollY;
  if (!await load(address, { isNewPage })) return;
  if (new URL(address, location).href !== location.href) {
    history.replaceState({ scroll }, "");
    history.pushState(null, "", address);
  }
  shownAddress = currentAddress();
  if (isNewPage) scrollTo(0, 0);
}

function formFields(form, button) {
  return new URLSearchParams(new FormData(form, button));
}

async function post(form, button) {
  const done = button?.dataset.done;
  const address = await load(form.action, { request: { method: "POST", body: formFields(form, button) } });
  if (!address) return;
  if (new URL(address).pathname !== location.pathname) {
    history.pushState(null, "", address);
    shownAddress = currentAddress();
  }
  if (done) say(done, "good");
}

// isAccidentalPress spots the second half of a double press that would do something else than the
// first, because the page has meanwhile put another button under the pointer or the focus.
function isAccidentalPress(click, button) {
  const byKey = click.detail === 0;
  const fields = formFields(button.form, button).toString();
  const press = { fields, byKey, time: performance.now(), x: click.clientX, y: click.clientY };
  if (!lastPress || lastPress.fields === fields || lastPress.byKey !== byKey) {
    lastPress = press;
    return false;
  }
  const pause = press.time - lastPress.time;
  if (byKey && (keyIsHeld || pause < 1000)) {
    lastPress.time = press.time;
    return true;
  }
  const isSameSpot = Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < 8;
  if (!byKey && isSameSpot && pause < 3000) return true;
  lastPress = press;
  return false;
}

function opensInThisTab(click, link) {
  const hasModifier = click.ctrlKey || click.metaKey || click.shiftKey || click.altKey;
  return !hasModifier && link.origin === location.origin && !link.hash;
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.method === "post") post(form, event.submitter);
  else go(form.action + "?" + formFields(form, event.submitter), false);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("form[method=post] button");
  if (button && isAccidentalPress(event, button)) event.preventDefault();

  const link = event.target.closest("a[href]");
  if (!link || !opensInThisTab(event, link)) return;
  event.preventDefault();
  if (link.id !== "clear") return go(link.href, true);
  const field = document.getElementById("q");
  field.value = "";
  field.focus();
  go(link.href, false);
});

document.addEventListener("keydown", (event) => {
  keyIsHeld = event.repeat;
  const field = document.getElementById("q");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || !field || event.target === field) return;
  event.preventDefault();
  field.focus();
});

document.addEventListener("keyup", () => {
  keyIsHeld = false;
});

document.addEventListener("visibilitychange", () => {
  if (Number(page.dataset.refresh) > 0) refresh();
});

window.addEventListener("popstate", () => {
  if (shownAddress !== currentAddress()) showCurrentAddress();
});

// Back from another site may bring the page out of the browser's memory as it was.
window.addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  page.replaceChildren();
  page.dataset.empty = "";
  showCurrentAddress();
});

keepSession();
if (isEmpty()) showCurrentAddress();
else scheduleRefresh();
setTimeout(checkSession, checkEvery);
