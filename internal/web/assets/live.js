// The server renders every page. This script fetches them, because it alone can send the session:
// links, forms and Back all go through load, so a new page needs nothing here. A page may use:
//   data-done on a button   what to say once its form has been accepted
//   data-slow on a form     what to show while it waits, which it then does without a time limit
//   data-max-bytes          on a file's field, with data-too-large as what to say of a larger file
//   data-focus              the element to scroll to and focus when the page opens
//   data-keep, with an id   an element that only a POST's answer has, and that a refresh leaves in place
//   aria-invalid="true"     a refused field, in an answer with the status 422
// A form with a file shows how much of it has been sent. A refresh that is redirected moves to the other page.

const page = document.getElementById("page");
const notice = document.getElementById("notice");
const loadTimeout = 30000;

// shownAddress is the address, without its fragment, that the page on show belongs to.
let shownAddress = currentAddress();
let latestLoad = 0;
// latestVisit counts the moves to another page, after which the answer to an earlier form is not shown.
let latestVisit = 0;
let staleSince = null;
let refreshTimer;
let noticeTimer;

function currentAddress() {
  return location.pathname + location.search;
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
  isTimedOut = false;
  if (notice.className === "bad" || (notice.className === "refused" && isNewPage)) say("", "");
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

function unreachableRemedy() {
  if (isSetupPage()) return 'If it has stopped, run "beckon setup" on its computer to go on. What you saved is kept.';
  return 'Run "beckon status" on its computer, and "beckon start" if it has stopped. ' +
    'If WhatsApp has logged it out, run "beckon setup".';
}

function showUnreachable() {
  showStale("not reachable", unreachableRemedy() + " If you use a tunnel, check that too. This page keeps trying.");
  if (!isEmpty()) say("Beckon doesn't answer. This is what it last showed.", "bad");
}

function isEmpty() {
  return "empty" in page.dataset;
}

// isPage includes the page with the status 403 that says how to get into the set-up.
function isPage(response) {
  const isHTML = response.headers.get("Content-Type")?.startsWith("text/html");
  return response.ok || response.status === 422 || (response.status === 403 && isHTML);
}

// load shows the page at an address, unless a later load overtakes it. It returns the address of the page that
// it showed, which a redirect may have changed, or "" if it showed none.
async function load(address, how) {
  const turn = ++latestLoad;
  clearTimeout(refreshTimer);
  try {
    const response = await ask(address, loadTimeout, { isAutomatic: how.isAutomatic });
    const text = await response.text();
    if (turn !== latestLoad) return "";
    if (keepsTypingAfterTimeOut(response)) return "";
    if (isPage(response)) {
      const hasMoved = response.redirected && new URL(response.url).pathname !== location.pathname;
      // A form that is on its way may be what ended this page, and its own answer says where to go next.
      if (hasMoved && how.isAutomatic && page.querySelector("form[aria-busy]")) return "";
      const hasLostSetup = isSetupPage() && !response.ok;
      showPage(text, { isNewPage: how.isNewPage || hasMoved || hasLostSetup, sentForm: how.sentForm });
      return response.redirected ? response.url : address;
    }
    if (response.status === 500) showStale("failing", text);
    else showFailure(response, text, "bad");
  } catch {
    if (turn === latestLoad) showUnreachable();
  } finally {
    if (turn === latestLoad) scheduleRefresh();
  }
  return "";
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
async function refresh() {
  if (document.hidden) return;
  if (isEmpty() || shownAddress !== currentAddress()) return showCurrentAddress({ isAutomatic: true });
  const asked = page.dataset.address;
  const shown = await load(asked, { isAutomatic: true });
  if (!shown || shown === asked) return;
  const hasMoved = new URL(shown).pathname !== location.pathname;
  replaceAddress(shown);
  if (!hasMoved) return;
  latestVisit++;
  startAtTop();
}

function scheduleRefresh() {
  clearTimeout(refreshTimer);
  const every = Number(page.dataset.refresh);
  if (every > 0) refreshTimer = setTimeout(refresh, Math.max(every, 1000));
}

async function showCurrentAddress({ isAutomatic } = {}) {
  latestVisit++;
  const shown = await load(currentAddress(), { isNewPage: true, isAutomatic });
  if (!shown) return;
  if (shown !== currentAddress()) replaceAddress(shown);
  shownAddress = currentAddress();
  const scroll = history.state?.scroll;
  if (scroll !== undefined || !revealNamedElement()) scrollTo(0, scroll ?? 0);
}

// replaceAddress changes the address, and leaves nothing for Back.
function replaceAddress(address) {
  history.replaceState(null, "", address);
  shownAddress = currentAddress();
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
  const shown = await load(address, { isNewPage, sentForm });
  if (!shown) return;
  moveTo(shown, scroll);
  if (!isNewPage) return reveal(sentForm.querySelector("[aria-invalid=true]") ?? page.querySelector("[data-focus]"));
  startAtTop();
}

// startAtTop puts the view and the focus where a new page begins.
function startAtTop() {
  lastPress = null;
  if (revealNamedElement()) return;
  scrollTo(0, 0);
  focusOn(page.querySelector("main"));
}
