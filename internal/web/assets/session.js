// These functions keep the two kinds of session, send them with each request, and notice when they end.

const sessionName = "beckon-session";
const setupSessionName = "beckon-setup-session";
const checkEvery = 5000;
const checkTimeout = 10000;

// unstoredSessions serve this tab alone where the browser refuses to store them.
const unstoredSessions = new Map();
// wasActiveSinceCheck keeps the set-up's session going for someone who is typing, and so asks for no page.
let wasActiveSinceCheck = false;
// isTimedOut means that the set-up's session has ended, and the page stays only for the sake of what was typed.
let isTimedOut = false;

function storeSession(name, session) {
  try {
    localStorage.setItem(name, session);
  } catch {
    unstoredSessions.set(name, session);
    say("This browser stores nothing for the site, so the sign-in ends with this page.", "held");
  }
}

function readSession(name) {
  try {
    return unstoredSessions.get(name) ?? localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

// keepSession stores the session that the sign-in link brought, and takes the token out of the address.
function keepSession() {
  const address = new URL(location);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    replaceAddress(address);
  }
  const carrier = document.getElementById("session");
  if (!carrier) return;
  carrier.remove();
  storeSession(sessionName, carrier.dataset.session);
}

// useSetupLink trades the link in the address for a session. It reports whether the address had one. If Beckon
// refuses the link, an earlier session may still hold, and the next request finds that out.
async function useSetupLink() {
  const link = new URLSearchParams(location.hash.slice(1)).get("link");
  if (!link) return false;
  replaceAddress(currentAddress());
  try {
    const body = new URLSearchParams({ link });
    const response = await ask("/session", checkTimeout, { method: "POST", body });
    if (response.ok) storeSession(setupSessionName, await response.text());
  } catch {
    showUnreachable();
  }
  return true;
}

// staySignedIn sends the set-up's form that asks for a 30-day session, and then opens the dashboard.
async function staySignedIn(form) {
  try {
    const response = await ask(form.action, checkTimeout, { method: "POST" });
    const text = await response.text();
    if (!response.ok) return showFailure(response, text, "refused");
    storeSession(sessionName, text);
  } catch {
    return showUnreachable();
  }
  await go("/");
  if (!unstoredSessions.has(sessionName)) say("This browser is signed in for 30 days. Bookmark this page.", "good");
}

function sessionHeaders() {
  return { "Beckon-Session": readSession(sessionName), "Beckon-Setup-Session": readSession(setupSessionName) };
}

// ask sends a request. An automatic one is the page's own doing, so it doesn't keep the set-up's session going.
function ask(address, timeout, { method, body, isAutomatic }) {
  const headers = sessionHeaders();
  if (isAutomatic) headers["Beckon-Automatic"] = "1";
  const signal = timeout ? AbortSignal.timeout(timeout) : null;
  return fetch(address, { method, body, headers, mode: "same-origin", signal });
}

function isSetupPage() {
  return "setup" in page.dataset;
}

function setupStateOf(response) {
  return response.headers.get("Beckon-Setup-State");
}

// keepsTypingAfterTimeOut leaves the page on show if the set-up's session has timed out while a form holds
// something that was typed, and says how to go on. It reports whether it did.
function keepsTypingAfterTimeOut(response) {
  const isLockedOut = response.status === 401 || (isSetupPage() && [204, 403].includes(response.status));
  if (!isLockedOut || setupStateOf(response) !== "timed-out") return false;
  if (![...page.querySelectorAll("form")].some(holdsTyping)) return false;
  if (isTimedOut && !staleSince) return true;
  isTimedOut = true;
  staleSince = null;
  page.classList.remove("stale");
  document.getElementById("health").replaceChildren(document.getElementById("timed-out").content.cloneNode(true));
  sayTimedOut();
  return true;
}

function sayTimedOut() {
  say('The set-up has timed out. Run "beckon setup", and open its link in a new tab.', "bad");
}

function showSignedOut() {
  // An answer that is still on its way must not fill the page again.
  latestLoad++;
  latestVisit++;
  document.title = "Beckon";
  clearTimeout(refreshTimer);
  const isForSetup = location.pathname.startsWith("/setup") ||
    (readSession(setupSessionName) && !readSession(sessionName));
  const explanation = document.getElementById(isForSetup ? "setup-ended" : "signed-out");
  morph(page, explanation.content.firstElementChild.cloneNode(true), []);
  staleSince = null;
  isTimedOut = false;
  say("", "");
}

// checkSession notices a sign-out or a stop even on a page that is hidden or never refreshes.
async function checkSession() {
  const isSending = page.querySelector("form[aria-busy=true]");
  const isAutomatic = !wasActiveSinceCheck && !isSending;
  wasActiveSinceCheck = false;
  try {
    await showSessionState(await ask("/session", checkTimeout, { isAutomatic }));
  } catch {
    showUnreachable();
  }
  setTimeout(checkSession, checkEvery);
}

async function showSessionState(response) {
  if (keepsTypingAfterTimeOut(response)) return;
  if (response.status === 401) return showSignedOut();
  if (response.status > 500) return showUnreachable();
  if (!response.ok) return;
  if (isSetupPage() && setupStateOf(response) !== "active") return showCurrentAddress({ isAutomatic: true });
  if (staleSince || isTimedOut || isEmpty()) await refresh();
}
