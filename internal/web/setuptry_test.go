package web_test

import (
	"net/http"
	"net/url"
	"testing"

	"beckon/internal/modeltest"
	"beckon/internal/setup"
	"beckon/internal/store"
)

func TestAFirstFactBecomesANote(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	const doneStep = `href="/setup/facts" class="done"`
	lacks(t, s.expect(s.get("/setup/facts"), http.StatusOK), doneStep)
	fact := url.Values{"title": {"Gate"}, "text": {"The code is on the <fridge>."}}
	contains(t, s.accepts("/setup/facts", fact), "What it knows", "on the &lt;fridge&gt;")
	s.accepts("/setup/facts", fact)
	contains(t, s.refuses("/setup/facts", url.Values{"title": {"Key"}, "text": {"use " + ownKey}}), "Tell it the first facts")
	s.hasLessons(store.LessonNote, "Gate: The code is on the <fridge>.")
	contains(t, s.expect(s.get("/setup/facts"), http.StatusOK), doneStep)
}

func TestAQuestionIsTriedOnlyOnceTheModelIsChosen(t *testing.T) {
	t.Parallel()
	asking, server := newAskingSite(t, "BECKON_MODEL_BACKEND=anthropic", "BECKON_WHATSAPP_ENABLED=false")
	s := &teachingSite{site: asking.signInForSetup()}
	question := url.Values{"question": {"when do we meet?"}}
	must(t, setup.ModelPending.Set(s.Home))
	contains(t, s.shows("/setup/try"), "until the earlier steps are done")
	s.expect(s.formRequest("/setup/try", question), http.StatusConflict)
	if asked := len(server.Requests()); asked != 0 {
		t.Errorf("the model was asked %d times before it was chosen", asked)
	}

	must(t, setup.ModelPending.Clear(s.Home))
	server.Script(modeltest.Reply{Text: "On Friday."})
	contains(t, s.expect(s.formRequest("/setup/try", question), http.StatusOK),
		"On Friday.", "@Claude what can you do?", "/setup/stay-signed-in", `data-address="/setup/try?group=`, "answer=")
	contains(t, s.refuses("/setup/try", url.Values{"question": {" "}}), "the question is empty")
}
