// The server renders every page. This script fetches them, because it alone can send the session:
// links, forms and Back all go through load, so a new page needs nothing here. A page may use:
//   data-done on a button   what to say once its form has been accepted
//   data-slow on a form     what to show while it waits, which it then does without a time limit
//   data-max-bytes          on a file's field, with data-too-large as what to say of a larger file
//   data-focus              the element to scroll to and focus when the page opens
//   data-keep, with an id   an element that only a POST's answer has, and that a refresh leaves in place
//   aria-invalid="true"     a refused field, in an answer with the status 422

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
// latestVisit counts the moves to another page, after which the answer to an earlier form is not shown.
let latestVisit = 0;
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
  const signal = timeout ? AbortSignal.timeout(timeout) : null;
  return fetch(address, { ...request, headers, mode: "same-origin", signal });
}

// say shows a notice. A "bad" one stays until a page loads, and a "refused" one until the visitor moves on.
function say(text, tone) {
  clearTimeout(noticeTimer);
  notice.textContent = text;
  notice.className = tone;
  if (tone !== "bad" && tone !== "refused" && text) noticeTimer = setTimeout(say, 8000, "", "");
}

function element(name, text) {
  const made = document.createElement(name);
  made.textContent = text;
  return made;
}

function showPage(html, { isNewPage, sentForm }) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (isNewPage) page.replaceChildren();
  document.title = fresh.title;
  update(page, fresh.getElementById("page"), sentForm);
  staleSince = null;
  if (notice.className === "bad" || (notice.className === "refused" && isNewPage)) say("", "");
}

function showSignedOut() {
  // An answer that is still on its way must not fill the page again.
  latestLoad++;
  latestVisit++;
  document.title = "Beckon";
  clearTimeout(refreshTimer);
  morph(page, document.getElementById("signed-out").content.firstElementChild.cloneNode(true), []);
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

function isPage(response) {
  return response.ok || response.status === 422;
}

// load shows the page at an address, unless a later load overtakes it. It reports whether it showed a page.
async function load(address, how = {}) {
  const turn = ++latestLoad;
  clearTimeout(refreshTimer);
  try {
    const response = await ask(address, loadTimeout);
    const text = await response.text();
    if (turn !== latestLoad) return false;
    if (isPage(response)) {
      showPage(text, how);
      return true;
    }
    if (response.status === 500) showStale("failing", text);
    else showFailure(response, text, "bad");
  } catch {
    if (turn === latestLoad) showUnreachable();
  } finally {
    if (turn === latestLoad) scheduleRefresh();
  }
  return false;
}

function showFailure(response, text, tone) {
  if (response.status === 401) showSignedOut();
  else if (response.status > 500) showUnreachable();
  else say(text, tone);
}

// reveal scrolls to an element and gives it the focus. It reports whether there was one.
function reveal(target) {
  if (!target) return false;
  for (let at = target.parentElement; at; at = at.parentElement) {
    if (at instanceof HTMLDetailsElement && !at.querySelector("summary")?.contains(target)) at.open = true;
  }
  focusOn(target);
  target.scrollIntoView({ block: target.offsetHeight < innerHeight ? "center" : "start" });
  return true;
}

function revealNamedElement() {
  return reveal(page.querySelector("[aria-invalid=true]") ?? page.querySelector("[data-focus]") ??
    document.getElementById(location.hash.slice(1)));
}

// refresh asks for the address that the page gave, which names its group and its search's results.
function refresh() {
  if (document.hidden) return;
  if (isEmpty() || shownAddress !== currentAddress()) return showCurrentAddress();
  return load(page.dataset.address);
}

function scheduleRefresh() {
  clearTimeout(refreshTimer);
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
  latestVisit++;
  if (!await load(currentAddress(), { isNewPage: true })) return;
  shownAddress = currentAddress();
  const scroll = history.state?.scroll;
  if (scroll !== undefined || !revealNamedElement()) scrollTo(0, scroll ?? 0);
}

// moveTo changes the address, and leaves the present one for Back.
function moveTo(address, scroll) {
  if (new URL(address, location).href !== location.href) {
    history.replaceState({ scroll }, "");
    history.pushState(null, "", address);
  }
  shownAddress = currentAddress();
}

// go opens another address. sentForm is the form that asks for it, if one does.
async function go(address, sentForm) {
  const scroll = scrollY;
  const isNewPage = !sentForm || new URL(address, location).pathname !== location.pathname;
  latestVisit++;
  if (!await load(address, { isNewPage, sentForm })) return;
  moveTo(address, scroll);
  if (!isNewPage) return reveal(sentForm.querySelector("[aria-invalid=true]") ?? page.querySelector("[data-focus]"));
  lastPress = null;
  if (revealNamedElement()) return;
  scrollTo(0, 0);
  focusOn(page.querySelector("main"));
}

function formFields(form, button) {
  return new URLSearchParams(new FormData(form, button));
}

function formAddress(form, button) {
  return new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
}

// post sends a form, once at a time. The page goes on refreshing while it waits.
async function post(form, button) {
  if (form.ariaBusy) return;
  const sent = { form, fields: formFields(form).toString(), done: button?.dataset.done, visit: latestVisit };
  const body = form.enctype === "multipart/form-data" ? new FormData(form, button) : formFields(form, button);
  const isSlow = "slow" in form.dataset;
  form.ariaBusy = "true";
  say(form.dataset.slow ?? "", "held");
  try {
    const response = await ask(formAddress(form, button), isSlow ? 0 : loadTimeout, { method: "POST", body });
    const text = await response.text();
    if (isSlow) say("", "");
    if (!isPage(response)) showFailure(response, text, "refused");
    else if (sent.visit === latestVisit) showAnswer(sent, response, text);
    else if (!response.ok) say("The form that you sent from the page before was refused.", "refused");
  } catch {
    showUnreachable();
    say("Beckon didn't answer, so that may not have been done.", "bad");
  } finally {
    form.ariaBusy = null;
  }
}

function showAnswer({ form, fields, done }, response, html) {
  // A refresh that is still on its way may have been read before the change.
  latestLoad++;
  const before = { address: page.dataset.address, scroll: scrollY, refused: refusedFields() };
  const isTypedInSince = formFields(form).toString() !== fields;
  const isNewPage = response.redirected && new URL(response.url).pathname !== location.pathname;
  showPage(html, { isNewPage, sentForm: form });
  scheduleRefresh();
  if (!response.ok) {
    refusedForms.add(form);
    const isNew = (field) => form.contains(field) || !before.refused.includes(field);
    reveal(refusedFields().find(isNew) ?? form.querySelector(".error"));
    return;
  }
  refusedForms.delete(form);
  if (!isTypedInSince) form.reset();
  if (isNewPage) {
    moveTo(response.url, before.scroll);
    scrollTo(0, 0);
  } else if (response.redirected) {
    history.replaceState(null, "", response.url);
    shownAddress = currentAddress();
  }
  if (!response.redirected || page.dataset.address !== before.address) reveal(page.querySelector("[data-focus]"));
  if (done) say(done, "good");
}

function refusedFields() {
  return [...page.querySelectorAll("[aria-invalid=true]")];
}

// isAccidentalPress spots the second half of a double press that would do something else than the
// first, because the page has meanwhile put another button under the pointer or the focus.
function isAccidentalPress(click, button) {
  const byKey = click.detail === 0;
  const fields = formAddress(button.form, button) + " " + formFields(button.form, button);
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
  const staysOnPage = link.hash && link.pathname + link.search === currentAddress();
  return !hasModifier && link.origin === location.origin && !staysOnPage;
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.method === "post") return post(form, event.submitter);
  go(formAddress(form, event.submitter).pathname + "?" + formFields(form, event.submitter), form);
});

// A press that follows typing is not the second half of a double press.
document.addEventListener("input", () => {
  lastPress = null;
});

// A browser doesn't reliably show a refusal that arrives while it is still sending, so a large file is stopped here.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.maxBytes) return;
  const isTooLarge = target.files[0]?.size > Number(target.dataset.maxBytes);
  target.setCustomValidity(isTooLarge ? target.dataset.tooLarge : "");
  if (isTooLarge) target.reportValidity();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("form[method=post] button");
  if (button && isAccidentalPress(event, button)) event.preventDefault();

  const link = event.target.closest("a[href]");
  if (!link || !opensInThisTab(event, link)) return;
  event.preventDefault();
  if (link.id !== "clear") return go(link.href);
  const field = document.getElementById("q");
  field.value = "";
  field.focus();
  go(link.href, field.form);
});

document.addEventListener("keydown", (event) => {
  keyIsHeld = event.repeat;
  const field = document.getElementById("q");
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || !field || isTyping) return;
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
