// Package language chooses the language of the bot's own phrases.
package language

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// recentMessages is how many of the members' latest messages show a group's language.
const recentMessages = 50

// Request is what a member wrote to the bot.
type Request struct {
	// Group is zero outside the listed groups.
	Group chat.GroupID
	// Text is without the trigger.
	Text string
	// Spelled are the languages in which Text is a command's spelling.
	Spelled []phrase.Lang
	// Asked is the language of the bot's question that Text answers, if it answers one.
	Asked phrase.Lang
}

// Choose returns the language in which to reply: the one that the settings fix, or else the request's own, or else
// that of the exchange or the group, or else English.
func Choose(ctx context.Context, db store.Reader, bot config.Bot, request Request) (phrase.Lang, error) {
	if bot.Language.HasTable() {
		return bot.Language, nil
	}
	// The English spellings work everywhere, so they don't show what the member speaks.
	if slices.Contains(request.Spelled, phrase.LangEnglish) {
		request.Spelled = nil
	}
	if len(request.Spelled) == 1 {
		return request.Spelled[0], nil
	}
	if shown := phrase.Detect(request.Text); shown != "" {
		return shown, nil
	}
	usual, err := usualLanguage(ctx, db, bot, request)
	if err != nil {
		return "", err
	}
	switch {
	case len(request.Spelled) > 0 && !slices.Contains(request.Spelled, usual):
		return request.Spelled[0], nil
	case usual == phrase.LangHebrew && strings.ContainsFunc(request.Text, unicode.IsLetter):
		// Even one word shows Hebrew, so this member chose to write in something else.
		return phrase.LangEnglish, nil
	}
	return cmp.Or(usual, phrase.LangEnglish), nil
}

// usualLanguage is for a request that shows no language. It returns "" if nothing else shows one either.
func usualLanguage(ctx context.Context, db store.Reader, bot config.Bot, request Request) (phrase.Lang, error) {
	if request.Asked != "" {
		return request.Asked, nil
	}
	// A voice note has no text until it is transcribed.
	if request.Text == "" && len(bot.Languages) > 0 {
		return phrase.Lang(bot.Languages[0]).Or(phrase.LangEnglish), nil
	}
	if request.Group == 0 {
		return "", nil
	}
	latest, err := db.Latest(ctx, store.Scope{Group: request.Group, WithCalls: true}, recentMessages)
	if err != nil {
		return "", err
	}
	var texts []string
	for _, message := range latest {
		if !message.Forwarded {
			texts = append(texts, message.Typed())
		}
	}
	return phrase.DetectMain(texts), nil
}

// ForLater returns the phrases for a post about something that was set up earlier in a language, such as a
// reminder. A language that the settings have fixed since then comes first.
func ForLater(bot config.Bot, earlier phrase.Lang) phrase.Table {
	return phrase.In(bot.Language.Or(earlier))
}

// ForDigest returns the phrases for the heading of a digest, which the model wrote in the group's main language.
func ForDigest(bot config.Bot, digest string) phrase.Table {
	return phrase.In(bot.Language.Or(phrase.Detect(digest)))
}

// ForOwners returns the warnings for the owners. Those answer no request, so only the settings can change their
// language.
func ForOwners(settings *config.Settings) phrase.Warnings {
	return phrase.In(settings.Bot.Language).Warnings
}
