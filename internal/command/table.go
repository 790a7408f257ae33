// Package command reads and carries out the commands that are typed in a chat. None calls a model.
package command

import (
	"context"

	"beckon/internal/phrase"
	"beckon/internal/store"
)

// entry is one command in the table, from which both the parser and the help are made.
type entry struct {
	verb          phrase.Verb
	readArguments argumentReader
	run           func(*Invocation, context.Context) (string, error)
	// forAnyone lets any member use the command. It then counts under the throttles, like a question.
	forAnyone bool
	// forAdmins lets a group's admins use the command there, if admin_commands is on.
	forAdmins bool
	// switches marks a command that silences the bot or a member, or undoes that. No throttle refuses it.
	switches bool
	// takesMember marks a command that may name a member.
	takesMember bool
	// personal marks a command about the member's own data, which nothing may refuse.
	personal bool
	// answers makes it a command only while the bot awaits an answer on this topic.
	answers store.Topic
	// skipsCooldown exempts it from the cooldowns, but not the caps.
	skipsCooldown bool
	// everyday marks a word that a member may well mean as a question.
	everyday bool
	// takesText marks a command that is followed by free text. In a direct chat, its handler finds the group's name.
	takesText bool
	// anywhere marks a command that needs no listed group.
	anywhere bool
	// readsRest marks a command whose handler reads all the words after its verb, a group's name too.
	readsRest bool
	// private keeps the reply out of the group.
	private bool
}

// argumentReader reads a command's arguments from the words after its verb, and returns the words left over.
type argumentReader func(c *Command, words []string) (rest []string)

func table() []entry {
	return []entry{
		{verb: phrase.VerbHelp, run: (*Invocation).help, forAnyone: true, anywhere: true},
		{verb: phrase.VerbReminders, run: (*Invocation).listReminders, forAnyone: true},
		{
			verb: phrase.VerbCancel, run: (*Invocation).cancelReminder, readArguments: readNumber,
			forAnyone: true, skipsCooldown: true,
		},
		{verb: phrase.VerbRemember, run: (*Invocation).remember, takesText: true, forAnyone: true},
		{verb: phrase.VerbNotes, run: (*Invocation).listNotes, takesText: true, forAnyone: true},
		{verb: phrase.VerbUnnote, run: (*Invocation).unnote, takesText: true, forAnyone: true, skipsCooldown: true},
		{verb: phrase.VerbLists, run: (*Invocation).showLists, forAnyone: true, readsRest: true},
		{verb: phrase.VerbDocuments, run: (*Invocation).listDocuments, readArguments: readNumber, forAnyone: true},
		{
			verb: phrase.VerbUnlearn, run: (*Invocation).unlearn, readArguments: readNumber,
			forAnyone: true, skipsCooldown: true,
		},
		{verb: phrase.VerbForgetMe, run: (*Invocation).forgetMe, forAnyone: true, personal: true},
		{
			verb: phrase.VerbYes, run: (*Invocation).confirmForget, answers: store.TopicForget,
			forAnyone: true, personal: true,
		},
		{
			verb: phrase.VerbNo, run: (*Invocation).declineForget, answers: store.TopicForget,
			forAnyone: true, personal: true,
		},
		{verb: phrase.VerbOptOut, run: (*Invocation).optOut, forAnyone: true, personal: true},
		{verb: phrase.VerbOptIn, run: (*Invocation).optIn, forAnyone: true, personal: true},
		{verb: phrase.VerbOn, run: (*Invocation).switchOn, forAdmins: true, switches: true},
		{verb: phrase.VerbOff, run: (*Invocation).switchOff, forAdmins: true, switches: true},
		{
			verb: phrase.VerbMute, run: (*Invocation).mute, readArguments: readDuration,
			forAdmins: true, switches: true, takesMember: true,
		},
		{verb: phrase.VerbUnmute, run: (*Invocation).unmute, forAdmins: true, switches: true, takesMember: true},
		{verb: phrase.VerbSarcasm, run: (*Invocation).sarcasm, readArguments: readLevel},
		{verb: phrase.VerbStats, run: (*Invocation).stats},
		{verb: phrase.VerbStatus, run: (*Invocation).status, forAdmins: true},
		{verb: phrase.VerbResetCap, run: (*Invocation).resetCap},
		{verb: phrase.VerbWhy, run: (*Invocation).why, forAdmins: true, everyday: true},
		{verb: phrase.VerbGaps, run: (*Invocation).listGaps, private: true, everyday: true},
		{verb: phrase.VerbDismiss, run: (*Invocation).dismissGap, readArguments: readNumber, everyday: true},
		{verb: phrase.VerbID, run: (*Invocation).showID, anywhere: true},
		{verb: phrase.VerbGroups, run: (*Invocation).listGroups, anywhere: true, private: true},
		{verb: phrase.VerbAllow, run: (*Invocation).allowGroup, anywhere: true},
	}
}
