// These functions send a form and show its answer.

let keyIsHeld = false;
let lastPress = null;

function formFields(form, button) {
  return new URLSearchParams(new FormData(form, button));
}

function formAddress(form, button) {
  return new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
}

function send(form, button, timeout) {
  const address = formAddress(form, button);
  if (form.enctype === "multipart/form-data") return upload(address, timeout, form, new FormData(form, button));
  return ask(address, timeout, { method: "POST", body: formFields(form, button) });
}

// upload sends a form with a file, and shows how far it is. It uses XMLHttpRequest because fetch reports no
// progress, and it answers with the parts of a Response that the other functions read.
function upload(address, timeout, form, body) {
  const bar = document.createElement("progress");
  bar.ariaLabel = "Sending the file";
  form.append(bar);
  const request = new XMLHttpRequest();
  request.open("POST", address);
  request.timeout = timeout;
  for (const [name, value] of Object.entries(sessionHeaders())) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => {
    if (total > 0) bar.value = loaded / total;
  };
  // A bar without a value shows that Beckon is now at work on the file.
  request.upload.onload = () => bar.removeAttribute("value");
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      bar.remove();
      if (request.status === 0) reject(new Error("the upload was cut short"));
      else resolve(responseOf(request, address));
    };
    request.send(body);
  });
}

function responseOf(request, address) {
  return {
    status: request.status,
    ok: request.status >= 200 && request.status < 300,
    url: request.responseURL,
    redirected: request.responseURL !== address.href,
    headers: { get: (name) => request.getResponseHeader(name) },
    text: async () => request.responseText,
  };
}

// post sends a form, once at a time. The page goes on refreshing while it waits.
async function post(form, button) {
  if (form.ariaBusy) return;
  const sent = { form, fields: formFields(form).toString(), done: button?.dataset.done, visit: latestVisit };
  const isSlow = "slow" in form.dataset;
  form.ariaBusy = "true";
  say(form.dataset.slow ?? "", "held");
  try {
    const response = await send(form, button, isSlow ? 0 : loadTimeout);
    const text = await response.text();
    if (isSlow) say("", "");
    if (keepsTypingAfterTimeOut(response)) sayTimedOut();
    else if (!isPage(response)) showFailure(response, text, "refused");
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
  if (response.status === 422) {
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
    if (isSetupPage()) focusOn(page.querySelector("main"));
  } else if (response.redirected) {
    replaceAddress(response.url);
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
