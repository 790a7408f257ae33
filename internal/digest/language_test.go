package digest_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/digest"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/store"
)

// spanishWriter is a model that writes every summary in Spanish.
type spanishWriter struct{ noteTaker }

func (spanishWriter) Complete(context.Context, model.Request) (model.Reply, error) {
	return model.Reply{Text: "Hablaron del huerto y de quién va a regar hoy."}, nil
}

func TestADigestsHeadingIsInTheFixedLanguageOrElseInItsOwn(t *testing.T) {
	for language, heading := range map[string]string{"auto": "Mensajes: 3", "de": "Nachrichten: 3"} {
		r := newRoom(t, "[bot]\nlanguage = \""+language+"\"\n")
		writer := func(config.Model) model.Backend { return spanishWriter{} }
		r.Infer.Backends = infer.NewBackends(r.Infer.Settings, writer)
		r.says(chat.Person{Name: "Dana"}, 3)
		_, err := r.Digest(r.Context(), digest.Job{Bot: r.bot, Group: r.group, Before: store.Before(store.Forever())})
		r.must(err)
		digests, err := r.DB.Digests(r.Context(), r.group, time.Time{}, store.Forever(), 10)
		r.must(err)
		if len(digests) != 1 || !strings.Contains(digests[0].Text, heading) {
			t.Errorf("with %s, the digests are %+v, want the heading %q", language, digests, heading)
		}
	}
}
