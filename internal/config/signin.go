package config

import (
	"errors"
	"slices"
)

// SignIn is the kind of sign-in with which a browser changes the settings.
type SignIn int

// The kinds of sign-in.
const (
	// SignInEveryday lasts 30 days. Since it may be stolen, it can't write the instructions of a model that has the
	// web tools, which could then put the history into a search or a URL.
	SignInEveryday SignIn = iota
	// SignInSetup comes from the set-up link.
	SignInSetup
)

// ErrNeedsSetup refuses a change to the instructions of a model that has the web tools. It completes a sentence that
// starts with what was to be changed.
var ErrNeedsSetup = errors.New("needs the set-up link while the bot may use the web")

// givesWebTools reports whether the model that answers for this bot can search or fetch the web.
func (s *Settings) givesWebTools(bot Bot) bool {
	backendHasThem := s.Model.Backend == BackendClaudeCLI || s.Model.Backend == BackendAnthropic
	return backendHasThem && (bot.WebSearch || bot.WebFetch)
}

// needsSetup reports whether the key is closed to this sign-in. Of the everyday settings, only the bot's name is a part
// of the model's instructions.
func (s fieldScope) needsSetup(k fieldKey, signIn SignIn) bool {
	if k.name != "name" || signIn == SignInSetup {
		return false
	}
	if s.settings.givesWebTools(s.bot()) {
		return true
	}
	hasWebTools := func(group Group) bool { return s.settings.givesWebTools(group.Bot) }
	return s.group == allGroups && slices.ContainsFunc(s.settings.Groups, hasWebTools)
}
