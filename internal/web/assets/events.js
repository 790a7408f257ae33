// This script comes last. It connects what the visitor does to the other scripts, and opens the page.

function opensInThisTab(click, link) {
  const hasModifier = click.ctrlKey || click.metaKey || click.shiftKey || click.altKey;
  const staysOnPage = link.hash && link.pathname + link.search === currentAddress();
  return !hasModifier && link.origin === location.origin && !staysOnPage;
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.matches("#stay-signed-in")) return staySignedIn(form);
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

// Opening a set-up link in a tab that is at /setup changes only the fragment, so the page isn't loaded again.
window.addEventListener("hashchange", async () => {
  if (await useSetupLink()) showCurrentAddress();
});

for (const kind of ["keydown", "pointerdown", "input"]) {
  document.addEventListener(kind, () => {
    wasActiveSinceCheck = true;
  });
}

async function openPage() {
  keepSession();
  await useSetupLink();
  if (isEmpty()) showCurrentAddress();
  else scheduleRefresh();
  setTimeout(checkSession, checkEvery);
}

openPage();
