package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"beckon/internal/config"
)

const (
	meaningAddress = privacyAddress + "/meaning"
	oneVector      = `{"data":[{"index":0,"embedding":[1]}]}`
)

// serveEmbeddings returns the address of a server that gives one response, and the keys that it is sent.
func serveEmbeddings(t *testing.T, status int, body string) (address string, keys chan string) {
	keys = make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		keys <- strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1", keys
}

func meaningForm(was, address, key string) url.Values {
	return url.Values{"was.embeddings.url": {was}, "embeddings.url": {address}, "key": {key}}
}

func TestAKeyForTheSearchByMeaningStaysWithItsServer(t *testing.T) {
	t.Parallel()
	const key = "made-up-key-for-vectors"
	s := newPrivacySite(t)
	first, firstKeys := serveEmbeddings(t, http.StatusOK, oneVector)
	second, secondKeys := serveEmbeddings(t, http.StatusOK, oneVector)
	s.submit(meaningAddress, meaningForm("", first, key), http.StatusSeeOther)
	page := s.expect(s.get(privacyAddress), http.StatusOK)
	contains(t, page, first, "A key is stored")
	lacks(t, page+s.fileText(s.Home.Settings()), key)

	must(t, config.Set(s.Home, "embeddings.name", "from-the-file"))
	form := meaningForm(first, first, "")
	form.Set("embeddings.name", "")
	form.Set("embeddings.question_prefix", "query: ")
	s.submit(meaningAddress, form, http.StatusSeeOther)
	want := config.Embeddings{URL: first, Name: "from-the-file", QuestionPrefix: "query: ", APIKey: key}
	if saved := s.Settings.Current().Embeddings; saved != want || <-firstKeys != key || <-firstKeys != key {
		t.Errorf("saved %+v, or tried the server without its key", saved)
	}

	s.submit(meaningAddress, meaningForm(first, second, ""), http.StatusSeeOther)
	if saved := s.Settings.Current().Embeddings; saved.URL != second || saved.APIKey != "" || <-secondKeys != "" {
		t.Errorf("saved %+v, or sent the key to the new server", saved)
	}

	// This page was opened before the address changed.
	stale := s.submit(meaningAddress, meaningForm(first, first, key), http.StatusUnprocessableEntity)
	contains(t, stale, "changed meanwhile")
	s.submit(meaningAddress, meaningForm(second, "", ""), http.StatusSeeOther)
	if saved := s.Settings.Current().Embeddings; saved.URL != "" || len(secondKeys) > 0 {
		t.Errorf("saved %+v, and made %d more requests", saved, len(secondKeys))
	}
}

func TestAServerThatFailsItsTrialIsNotSaved(t *testing.T) {
	t.Parallel()
	const key = "made-up-key-for-vectors"
	s := newPrivacySite(t)
	before := s.fileText(s.Home.Settings())
	refusing, _ := serveEmbeddings(t, http.StatusUnauthorized, "{}")
	withoutModel, _ := serveEmbeddings(t, http.StatusNotFound, "{}")
	withoutVectors, _ := serveEmbeddings(t, http.StatusOK, "{}")
	for address, reason := range map[string]string{
		refusing:       "refused this one",
		withoutModel:   "no usable answer",
		withoutVectors: "no usable answer",
		"/usr/bin/env": "Must be an http or https address",
		"":             "Is needed with a key",
	} {
		page := mainOf(s.submit(meaningAddress, meaningForm("", address, key), http.StatusUnprocessableEntity))
		contains(t, page, reason, `aria-invalid="true"`, `value="`+address+`"`)
		lacks(t, page, key)
	}
	if s.fileText(s.Home.Settings()) != before {
		t.Error("the file was changed")
	}
}

func TestThePrivacyPageNeedsTheSetupLink(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	lacks(t, s.expect(s.get(privacyAddress), http.StatusForbidden), `name="retention"`)
	s.submit(privacyAddress, url.Values{"web_fetch": {"true"}}, http.StatusForbidden)
	s.submit(meaningAddress, meaningForm("", "", ""), http.StatusForbidden)
}
