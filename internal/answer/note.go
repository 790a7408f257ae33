package answer

import (
	"context"

	"beckon/internal/note"
	"beckon/internal/store"
	"beckon/internal/tool"
)

// routeNote recognises "remember: ..." and "forget the ...". A model with tools gets those instead, since only it
// can tell which older note is on the same subject.
func routeNote(c Conversation) (Route, bool) {
	// Someone else wrote the words of a forwarded message.
	if c.HasTools || c.Question.Forwarded {
		return Route{}, false
	}
	if fact, isRequest := note.ReadRemember(c.Text); isRequest && (fact != "" || c.Quoted.ID != 0) {
		return Route{Kind: RouteRemember, Note: fact}, true
	}
	if name, isRequest := note.ReadForget(c.Text); isRequest {
		return Route{Kind: RouteUnnote, Note: name}, true
	}
	return Route{}, false
}

// draftNote prepares the change to a note that the grammar has read.
func (a *Answerer) draftNote(ctx context.Context, c Conversation, r Route) (Draft, error) {
	notes, err := a.DB.Lessons(ctx, c.Group, store.LessonNote)
	if err != nil {
		return Draft{}, err
	}
	notebook := tool.Notebook{Asker: c.asker(), Notes: notes, Secrets: a.Infer.Secrets()}
	var effect tool.Effect
	var objection tool.Objection
	switch {
	case r.Kind == RouteRemember:
		effect, objection = notebook.Remember(r.Note, c.Quoted)
	case c.HasModel && !notebook.Knows(r.Note):
		// "Forget the pizza and suggest something else" is about no note.
		return a.draftAnswer(ctx, c, false)
	default:
		effect, objection = notebook.Forget(r.Note)
	}
	if effect == nil {
		return Draft{Text: ownWords(c, objection.Text), RepeatsLessons: objection.Shows, IsRefusal: true}, nil
	}
	return a.draftEffect(ctx, c, Draft{ReadFrom: []store.Message{c.Question}}, effect)
}
