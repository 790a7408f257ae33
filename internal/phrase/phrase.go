// Package phrase holds the texts that members read, in one table per language.
//
// Many texts are formats for fmt.Sprintf. A field's comment says what each verb stands for, in order.
// Every language must use all of those values. One that needs another order numbers them, as in %[2]s.
//
// The tables other than English are model-written.
package phrase

import "beckon/internal/chat"

// Table is everything that the bot says in its own words, in one language.
type Table struct {
	Lang Lang
	// Apology is said when the model fails to answer.
	Apology string
	// LongExchange is said once to a member who has replied too many times in a row. %s is the trigger.
	LongExchange string
	// FromAnnouncements comes before those of the quoted messages that are from the community's announcement group.
	FromAnnouncements string
	// Quoting comes before the closest messages, which a bot without a model quotes in place of an answer.
	Quoting string
	// NothingFound is said by a bot without a model when no message matches.
	NothingFound string
	// SwitchedOff refuses a reminder or a poll in a group whose settings allow none.
	SwitchedOff string
	// OwnersOnly refuses a member's reminder or poll in a group where only owners may make them.
	OwnersOnly string
	// AdminsOnly refuses what is open only to the group's admins and the owners.
	AdminsOnly string
	// ReplyYes follows a change that waits for the asker's yes, and NothingChanged is said after a no.
	ReplyYes       string
	NothingChanged string
	// NotAllDone is said where a use of a tool failed, and the model didn't say so.
	NotAllDone string

	Reminders Reminders
	Lessons   Lessons
	Media     Media
	Notes     Notes
	Polls     Polls
	Lists     Lists
	Summaries Summaries
	Documents Documents
	Commands  Commands
	Dates     Dates
	Direct    Direct
	Warnings  Warnings
	Gaps      Gaps

	// Reasons say why a message was answered or not, as !why shows it.
	Reasons map[chat.Reason]string
}

// Reminders are the texts for setting, posting and cancelling a reminder.
type Reminders struct {
	// Set confirms a new reminder. %s describes the reminder.
	Set string
	// When asks for the time of a reminder that was asked for without one.
	When string
	// Past asks for another time, since the one given has passed.
	Past string
	// GaveUp is said when the reply to When or Past still has no usable time.
	GaveUp string
	// TooMany refuses a reminder beyond max_reminders. %d is that limit.
	TooMany string
	// TooOften refuses a reminder that would repeat sooner than shortest_repeat. %d is that limit, in minutes.
	TooOften string
	// TooLong refuses a reminder with too long a subject. %d is the limit, in characters.
	TooLong string
	// NotPrivate refuses a reminder that was asked for in private.
	NotPrivate string

	// ConfirmChange asks before someone else's reminder is changed. The three %s are who set it, the reminder as
	// it is, and as it would be.
	ConfirmChange string
	// ConfirmCancel asks before someone else's reminder is cancelled. The two %s are who set it, and the reminder.
	ConfirmCancel string
	// Removed confirms a cancellation that was asked for in ordinary words. %s describes the reminder.
	Removed string
	// Gone is said when the reminder to change or cancel is no longer pending. %d is its number.
	Gone string
	// ChangedMeanwhile is said after a yes, if the reminder is no longer as it was shown. %d is its number.
	ChangedMeanwhile string
	// OutlivesTimer follows a confirmation if the reminder keeps words of a message that will disappear.
	OutlivesTimer string

	// For is part of the description of a reminder for another member. %s is their name.
	For string
	// ForGroup is part of the description of a reminder that mentions no one.
	ForGroup string

	// Due is the reminder itself. %s is its subject. It must end in ": %s", which is dropped if there is none.
	Due string
	// Late follows Due if the reminder is posted late. %s is when it was due.
	Late string

	// Changed is said when an edit of its message has changed a reminder. %s describes the reminder.
	Changed string
	// CancelledByEdit is said when such an edit has cancelled a reminder. %d is the reminder's number.
	CancelledByEdit string
	// KeptAfterEdit is said when such an edit has left a reminder as it was. %s describes the reminder.
	KeptAfterEdit string
	// SourceGone tells a member that their reminder went with a message or a member. %d is its number.
	SourceGone string
	// PollSourceGone tells a member that Beckon's copy of their poll went with a message.
	PollSourceGone string

	// None is said in place of an empty list of reminders.
	None string
	// Which is said when "!cancel reminder" doesn't pick out exactly one reminder.
	Which string
	// NotYours refuses to cancel another member's reminder.
	NotYours string
	// Cancelled confirms "!cancel reminder". %d is the reminder's number.
	Cancelled string
}

// Media say why an attachment can't be used, or why an answer isn't spoken.
type Media struct {
	// ViewOnce is for a file that was sent to be viewed once.
	ViewOnce string
	// Expired is for a file that can no longer be downloaded.
	Expired string
	// Corrupt is for a damaged file.
	Corrupt string
	// TooLarge is for a file beyond a limit of size, pages or duration.
	TooLarge string
	// Unreadable is for a kind of file that Beckon or the model doesn't read.
	Unreadable string
	// NotNow is for any other failure, which may be over by the next try.
	NotNow string
	// NotTranscribed is for a voice note that couldn't be transcribed.
	NotTranscribed string
	// Silence is for a voice note in which no speech was heard.
	Silence string
	// NotStored is for a voice note whose sender has opted out since sending it.
	NotStored string
	// NotSpoken goes with a written answer that was asked for as a voice note.
	NotSpoken string
}

// Polls say why a poll can't be posted.
type Polls struct {
	// TooFew is for a poll without a question, or with fewer than two options.
	TooFew string
	// TooMany is for a poll with too many options. %d is the limit.
	TooMany string
	// TooLong is for a long question or option. The two %d are the limits for each, in characters.
	TooLong string
	// Repeated is for a poll with the same option twice.
	Repeated string
}

// Summaries are the words around a catch-up or a digest.
type Summaries struct {
	// Covers is a summary's heading. %d is how many messages it covers, and the two %s are the times of
	// the first and the last.
	Covers string
	// Omitted follows Covers if the limit on model calls was reached. %d is how many messages were left out.
	Omitted string
	// Untranscribed follows Covers if the summary lacks the words of voice notes. %d is how many.
	Untranscribed string
	// Nothing is said in place of a summary of a period without messages.
	Nothing string
	// NothingSince is said instead where the period began at the asker's last message. %s is that message's time.
	NothingSince string
	// NothingKept is said instead where something may have been written that the bot doesn't have or may not read.
	NothingKept string
}

// Commands are the spellings of the commands, and the replies to them.
type Commands struct {
	// Verbs are the spellings of each command, the usual one first.
	Verbs map[Verb][]string
	// Help describes each command. The text comes right after the command's usual spelling.
	Help map[Verb]string

	// HowToCall opens the reply to !help. %s is the bot's triggers.
	HowToCall string
	// ForOwners is the heading of the owners' commands in that reply.
	ForOwners string
	// ForAdmins is the heading of the commands that an admin may use.
	ForAdmins string
	// Usage is said when a command's arguments can't be read. %s is the command's line from !help.
	Usage string
	// SentDirectly is said in the group when a command's reply has gone to the owner's direct chat.
	SentDirectly string

	// Everywhere, Here and In say which groups a command acted on: all of them, the one that it was typed in,
	// or the one named by In's %s. The comments below call such a phrase "where".
	Everywhere string
	Here       string
	In         string

	// NotListed is for a command that is typed in a group that isn't listed. %s is the group's name.
	NotListed string
	// NoSuchGroup is for a command that names an unknown group. %s is the name as it was typed.
	NoSuchGroup string
	// NoGroups is said when there is no group to act on or to list.
	NoGroups string
	// OnlyInGroup is for a command that is typed in the direct chat, but works only in a group.
	OnlyInGroup string

	// On confirms !on. %s is where.
	On string
	// StaysOff is said after !on for each group that was switched off separately. %[1]s is the group's name.
	StaysOff string
	// Off confirms !off. %s is where.
	Off string
	// OffIn confirms an !off for one group, typed in the direct chat. %[1]s is the group's name.
	OffIn string
	// PausedUntil confirms !mute for the bot itself. The two %s are where, and the time at which the pause ends.
	PausedUntil string
	// Muted confirms !mute for a member. %s is the member's name.
	Muted string
	// MutedUntil confirms the same with a time limit. The two %s are the member's name and that time.
	MutedUntil string
	// Unmuted confirms !unmute for a member. %s is the member's name.
	Unmuted string
	// CapReset confirms !reset-cap. %s is where.
	CapReset string
	// Sarcasm shows or confirms the level of !sarcasm. Its values are where, the level, and the level's tone.
	Sarcasm string
	// Tones name the levels of sarcasm, from 0 to 3.
	Tones [4]string

	// ConfirmForget asks whether a member really means "!forget me".
	ConfirmForget string
	// Forgotten is said after a yes to that, and NothingErased after a no.
	Forgotten     string
	NothingErased string
	// BackupsRemain follows Forgotten if backups are scheduled.
	BackupsRemain string
	// UntiedNames follows Forgotten if imported messages remain under names that are tied to no account.
	// %d is how many such names there are.
	UntiedNames string
	// UntiedNamesake follows UntiedNames if one of those names is the same as the member's.
	UntiedNamesake string
	// OptedOut confirms "!opt out", and OptedIn confirms "!opt in".
	OptedOut string
	OptedIn  string

	// Uptime opens the reply to !status. The three %d are days, hours and minutes.
	Uptime string
	// Status is a group's line in that reply. The four %s are the group's name, its state, its replies this hour
	// and its replies today. Each count includes its cap, if there is one.
	Status string
	// StateOn, StateOff and StateObserving are the states for Status.
	StateOn        string
	StateOff       string
	StateObserving string
	// MutedMembers follows Status if any member is muted. %s lists their names.
	MutedMembers string
	// SwitchedOffBy follows Status while an admin has the bot off. %s is the admin's name.
	SwitchedOffBy string

	// NoSuchMember is for a !mute or an !unmute that names nobody in the group. %s is where.
	NoSuchMember string
	// MuteInGroup follows NoSuchGroup for those two commands, and shows how to name both a group and a member.
	MuteInGroup string
	// MuteLength is for a length of time that a mute can't have.
	MuteLength string
	// CantMuteOwner refuses an admin who would mute an owner.
	CantMuteOwner string
	// MutedByOwner refuses an admin who would change an owner's mute. %s is the muted member's name.
	MutedByOwner string
	// WhichMember is for a name that several members have. %s lists them.
	WhichMember string

	// Stats is a group's line in the reply to !stats. %s is the group's name, and the four %d count its messages,
	// members, answers and failures. The two %.2f are the cost today and in all, in US dollars.
	Stats string
	// TopAskers follows Stats. %s lists the members who were answered most often, each with a count.
	TopAskers string
	// NoDecisions is the reply to !why when no decision is recorded.
	NoDecisions string

	// ListedMark is shown beside each listed group in the reply to !groups.
	ListedMark string
	// CommunityMark is shown beside each of a community's groups, with the community's name. AnnouncementGroupMark or
	// ReadsAnnouncementsMark may follow it.
	CommunityMark, AnnouncementGroupMark, ReadsAnnouncementsMark string
	// OfferAnnouncements follows Allowed if the group could read its community's announcements. It has the group's id.
	OfferAnnouncements string
	// Allowed confirms !allow. %s is the group's name.
	Allowed string
	// KeptRetention follows Allowed if the retention for all groups would have erased some of the history.
	KeptRetention string
	// NotAdopted follows Allowed if a history is stored under the same name, and wasn't given to this group.
	// The two %s are that history's name and the group's id.
	NotAdopted string
	// AlreadyListed is for !allow in a group that is listed. %s is the group's name.
	AlreadyListed string
	// NotSaved is said when !allow couldn't change the settings file. %s is the error.
	NotSaved string
}

// Verb names a command, whatever its spelling.
type Verb string

// The verbs.
const (
	VerbHelp      Verb = "help"
	VerbLists     Verb = "lists"
	VerbReminders Verb = "reminders"
	VerbCancel    Verb = "cancel-reminder"
	VerbRemember  Verb = "remember"
	VerbNotes     Verb = "notes"
	VerbUnnote    Verb = "unnote"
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
	VerbGaps      Verb = "gaps"
	VerbDismiss   Verb = "dismiss"
	VerbGroups    Verb = "groups"
	VerbAllow     Verb = "allow"

	VerbDocuments Verb = "documents"
	VerbUnlearn   Verb = "unlearn"
)
