// Package phrase holds the texts that members read, in one table per language.
package phrase

import (
	"beckon/internal/chat"
)

// Table is everything that the bot says in its own words, in one language.
type Table struct {
	Lang Lang
	// SwitchedOff and OwnersOnly refuse a reminder or a poll.
	SwitchedOff, OwnersOnly string
	Reminders               Reminders
	Media                   Media
	Polls                   Polls
	Apology                 string
	// Quoting and NothingFound are for a bot without a model.
	Quoting, NothingFound string
	Summaries             Summaries
	Commands              Commands
	// Reasons explain decisions.
	Reasons map[chat.Reason]string
}

// Reminders are the words for setting, posting and cancelling one.
type Reminders struct {
	Set, When, Past, GaveUp, TooMany, TooOften, TooLong string
	Due, Late                                           string
	Changed, CancelledByEdit                            string
	None, Which, NotYours, Cancelled                    string
}

// Media say why an attachment can't be used, or an answer isn't spoken.
type Media struct{ ViewOnce, Expired, Corrupt, TooLarge, Unreadable, NotNow, NotTranscribed, Silence, NotSpoken string }

// Polls say why one can't be posted.
type Polls struct{ TooFew, TooMany, TooLong, Repeated string }

// Summaries are the words around a catch-up or a digest.
type Summaries struct{ Covers, Omitted, Nothing string }

// Commands are the replies to commands. Many are formats, with the same verbs in each language.
type Commands struct {
	// Verbs are the spellings of each command, the usual one first.
	Verbs map[Verb][]string
	// Help describes each command, after its verb.
	Help map[Verb]string

	HowToCall, ForOwners, Usage, OnlyCommands, SentDirectly                     string
	Everywhere, Here, In, NotListed, NoSuchGroup, NoGroups, OnlyInGroup         string
	On, Off, PausedUntil, Muted, MutedUntil, Unmuted, CapReset                  string
	ConfirmForget, Forgotten, UntiedNames, NothingErased, OptedOut, OptedIn     string
	StaysOff, OffIn                                                             string
	UntiedNamesake, NotAdopted                                                  string
	Sarcasm                                                                     string
	Tones                                                                       [4]string
	Uptime, Status, StateOn, StateOff, StateObserving, MutedMembers             string
	Stats, TopAskers, NoDecisions, Allowed, AlreadyListed, NotSaved, ListedMark string
}

// Verb names a command, whatever its spelling.
type Verb string

// The verbs.
const (
	VerbHelp      Verb = "help"
	VerbReminders Verb = "reminders"
	VerbCancel    Verb = "cancel-reminder"
	VerbForgetMe  Verb = "forget-me"
	VerbYes       Verb = "yes"
	VerbNo        Verb = "no"
	VerbOptOut    Verb = "opt-out"
	VerbOptIn     Verb = "opt-in"
	VerbOn        Verb = "on"
	VerbOff       Verb = "off"
	VerbMute      Verb = "mute"
	VerbUnmute    Verb = "unmute"
	VerbSarcasm   Verb = "sarcasm"
	VerbStats     Verb = "stats"
	VerbStatus    Verb = "status"
	VerbResetCap  Verb = "reset-cap"
	VerbWhy       Verb = "why"
	VerbID        Verb = "id"
	VerbGroups    Verb = "groups"
	VerbAllow     Verb = "allow"
)
