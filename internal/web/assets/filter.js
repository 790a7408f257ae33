// A field with data-filter searches the list of choices that has that id, by the text of each one's data-words.
// Hiding them here, and not on the server, keeps what was ticked during an earlier search.
// The field stands outside the form, so that Enter doesn't send that before anything is ticked.

// searchable leaves out case, accents, spaces and punctuation, so that "+44 7700" finds "+447700".
function searchable(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{P}\p{Z}\p{C}+]/gu, "");
}

function applyFilter(field) {
  // A local number begins with a zero that the whole number lacks.
  const wanted = searchable(field.value).replace(/^0+(?=\d*$)/, "");
  for (const choice of document.getElementById(field.dataset.filter).querySelectorAll(".choice")) {
    const isMatch = searchable(choice.querySelector("[data-words]").textContent).includes(wanted);
    // What is ticked will be sent, so it stays in sight.
    const shouldHide = !isMatch && !choice.querySelector(":checked");
    if (choice.hidden !== shouldHide) choice.hidden = shouldHide;
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.filter) applyFilter(target);
});

// An update of the page brings every choice back on show, while the field still has its search.
new MutationObserver(() => page.querySelectorAll("[data-filter]").forEach(applyFilter))
  .observe(page, { subtree: true, childList: true, attributeFilter: ["hidden"] });
