// These functions bring the page on show up to date, and leave alone what the visitor is working on.
"use strict";

// refusedForms are those whose last sending was refused. They show what was typed, and why it was refused.
const refusedForms = new WeakSet();

function isEdited(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (field.type === "file") return field.files.length > 0;
  if (field.type === "select-one") {
    return field.selectedIndex > 0 ? !field.selectedOptions[0].defaultSelected
      : [...field.options].slice(1).some((option) => option.defaultSelected);
  }
  return field.matches("input, textarea") && field.value !== field.defaultValue;
}

function holdsTyping(form) {
  const isRefused = refusedForms.has(form) || form.querySelector("[aria-invalid=true]");
  return isRefused || [...form.elements].some(isEdited);
}

function isInUse(form) {
  return form.ariaBusy || holdsTyping(form);
}

function textsIn(node) {
  if (node.nodeType !== Node.TEXT_NODE) return [...node.childNodes].flatMap(textsIn);
  const text = node.nodeValue.trim();
  return text ? [text] : [];
}

// elementsInUse lists what an update must not touch. A form is kept whole, so that a hidden field which names
// the version being edited still belongs to the typed text. sentForm, if any, is what the update answers.
function elementsInUse(root, fresh, sentForm) {
  const inUse = [...root.querySelectorAll("form")].filter((form) => form !== sentForm && isInUse(form));
  for (const kept of root.querySelectorAll("[data-keep]")) {
    const isReplaced = fresh.querySelector(`#${CSS.escape(kept.id)}[data-keep]`);
    if (!isReplaced) inUse.push(kept);
  }
  const selection = getSelection();
  if (!sentForm && !selection.isCollapsed) {
    const around = selection.getRangeAt(0).commonAncestorContainer;
    const selected = (around instanceof Element ? around : around.parentElement)?.closest("[id]");
    // A selection across the whole page must not stop the health from being updated.
    const part = selected && selected !== root ? selected : root.querySelector("main");
    // Text that the server no longer sends may have been erased, and a selection must not keep that on show.
    const sentTexts = new Set(textsIn(fresh));
    if (textsIn(part).every((text) => sentTexts.has(text))) inUse.push(part);
  }
  return inUse;
}

// childrenByKey names each child by its id, or else by its kind and its place among those of that kind.
function childrenByKey(parent) {
  const counts = new Map();
  const children = new Map();
  for (const child of parent.childNodes) {
    const id = child.getAttribute?.("id");
    const kind = [child.nodeName, id, id ? "" : child.getAttribute?.("action")].join(" ");
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    children.set(`${kind} ${counts.get(kind)}`, child);
  }
  return children;
}

function morphAttributes(shown, fresh) {
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    const isVisitors = name === "open" || (name === "tabindex" && shown === document.activeElement);
    if (isVisitors || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

// removeUnlessInUse removes what the server no longer sends. A row that stays for the sake of its form loses the
// members' words around that form, since they may have been erased.
function removeUnlessInUse(gone, inUse) {
  if (!inUse.some((element) => gone.contains(element))) {
    gone.remove();
    return;
  }
  for (const said of gone.querySelectorAll(".said")) {
    if (!inUse.some((element) => element.contains(said))) said.remove();
  }
}

function morphChildren(shown, fresh, inUse) {
  const twins = childrenByKey(shown);
  const wanted = childrenByKey(fresh);
  for (const [key, twin] of twins) {
    if (!wanted.has(key)) removeUnlessInUse(twin, inUse);
  }
  let next = shown.firstChild;
  for (const [key, child] of wanted) {
    const twin = twins.get(key);
    // An element that is further on stays where it is, since moving it would cost its focus and its scroll position.
    const isFurtherOn = twin instanceof Element &&
      next?.compareDocumentPosition(twin) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (twin === next || isFurtherOn) next = twin.nextSibling;
    else shown.insertBefore(twin ?? child, next);
    if (twin) morph(twin, child, inUse);
  }
}

// morph keeps every node that it can, and with them the scroll position, the focus and what is open.
function morph(shown, fresh, inUse) {
  if (inUse.includes(shown) || shown.isEqualNode(fresh)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  morphAttributes(shown, fresh);
  morphChildren(shown, fresh, inUse);
}

function focusOn(target) {
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// update makes root look like fresh. If the focused element has gone, the nearest one around it gets the focus.
function update(root, fresh, sentForm) {
  const aroundFocus = [];
  for (let at = document.activeElement; root.contains(at); at = at.parentElement) aroundFocus.push(at);
  const inUse = elementsInUse(root, fresh, sentForm);
  const idleForms = [...root.querySelectorAll("form")].filter((form) => form !== sentForm && !isInUse(form));
  morph(root, fresh, inUse);
  // A field that was once typed in no longer follows its default value, until its form is reset.
  for (const form of idleForms) {
    if ([...form.elements].some(isEdited)) form.reset();
  }
  const survivor = aroundFocus.find((element) => element.isConnected);
  if (survivor && survivor !== document.activeElement) focusOn(survivor);
}

