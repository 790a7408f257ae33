package config

import (
	"errors"
	"slices"
)

// SignIn is the kind of sign-in with which a browser changes the settings.
type SignIn int

// The kinds of sign-in.
const (
	// SignInEveryday lasts 30 days. Since it may be stolen, it can't write the instructions of a model that can
	// open web pages, which could then put the history into a URL.
	SignInEveryday SignIn = iota
	// SignInSetup comes from the set-up link.
	SignInSetup
)

// ErrNeedsSetup refuses a change to the instructions of a model that can open web pages. It completes a sentence
// that starts with what was to be changed.
var ErrNeedsSetup = errors.New("needs the set-up link while the bot may open web pages")

// canOpenPages reports whether the model that answers for this bot can fetch a URL. A web search is not counted,
// because its query goes only to the model's provider.
func (s *Settings) canOpenPages(bot Bot) bool {
	backendCan := s.Model.Backend == BackendClaudeCLI || s.Model.Backend == BackendAnthropic
	return backendCan && bot.WebFetch
}

// needsSetup reports whether the key is closed to this sign-in. Of the everyday settings, only the bot's name is a part
// of the model's instructions.
func (s fieldScope) needsSetup(k fieldKey, signIn SignIn) bool {
	if k.name != "name" || signIn == SignInSetup {
		return false
	}
	if s.settings.canOpenPages(s.bot()) {
		return true
	}
	opensPages := func(group Group) bool { return s.settings.canOpenPages(group.Bot) }
	return s.group == allGroups && slices.ContainsFunc(s.settings.Groups, opensPages)
}
