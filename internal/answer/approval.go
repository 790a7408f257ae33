package answer

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/transcript"
)

// isSpelling reports whether a text is just a command's word, such as "No!", in any language.
func isSpelling(verb phrase.Verb, text string) bool {
	words := onlyWords(text)
	return slices.ContainsFunc(phrase.All(), func(table phrase.Table) bool { return table.Spells(verb, words) })
}

// isYes reports whether a text says yes to a question that the bot asked in a language.
func isYes(text string, asked phrase.Lang) bool {
	if phrase.IsYesOnlyWhereAsked(onlyWords(text)) {
		return phrase.In(asked).Spells(phrase.VerbYes, onlyWords(text))
	}
	return isSpelling(phrase.VerbYes, text)
}

// onlyWords drops all punctuation but question marks, since "yes?" is no answer.
func onlyWords(text string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.Is(unicode.Mn, r) && r != '?' && r != '؟' }
	// An emoji's variation selector is a mark too, but belongs to no word.
	text = strings.ReplaceAll(text, "\ufe0f", "")
	return strings.Join(strings.FieldsFunc(text, isGap), " ")
}

// draftApproved prepares the changes that the asker has said yes to. No model is asked, so they are just what
// the bot showed.
func (a *Answerer) draftApproved(ctx context.Context, c Conversation) (Draft, error) {
	proposals, repeated, err := a.DB.Proposals(ctx, c.AwaitedFor.ID)
	if err != nil {
		return Draft{}, err
	}
	if len(proposals) == 0 {
		// They were erased with a message whose words they had.
		return Draft{Text: ownWords(c, c.say().NothingChanged)}, nil
	}
	draft := Draft{
		AskedIn:   c.AwaitedFor,
		AskedLang: c.AwaitedLang,
		ReadFrom:  []store.Message{c.Question, c.AwaitedFor},
	}
	if tool.IsLearning(proposals[0]) {
		effect, err := tool.ApprovedLearning(ctx, a.DB.Reader, proposals[0])
		if err != nil {
			return Draft{}, err
		}
		return a.prepareLearning(ctx, c, draft, effect)
	}
	tools, err := tool.Offered(c.Bot, true)
	if err != nil {
		return Draft{}, err
	}
	session := &tool.Session{
		Asker: draft.asker(c), History: a.history(c), Tools: tools, Secrets: a.Infer.Secrets,
		Lines: transcript.New(c.Bot.Name, c.Bot.Location, nil),
	}
	if err := session.Approve(ctx, proposals, repeated); err != nil {
		return Draft{}, err
	}
	draft.Effects = session.Effects
	if notice := session.Failures(); notice != "" {
		draft.Text = ownWords(c, notice)
	}
	return draft, nil
}

// draftDeclined says what the asker's no has left as it was.
func (a *Answerer) draftDeclined(ctx context.Context, c Conversation) (Draft, error) {
	proposals, _, err := a.DB.Proposals(ctx, c.AwaitedFor.ID)
	if err != nil {
		return Draft{}, err
	}
	return Draft{Text: ownWords(c, tool.Declined(proposals, c.say()))}, nil
}
