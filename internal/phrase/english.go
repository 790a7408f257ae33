package phrase

import (
	"fmt"
	"time"

	"beckon/internal/chat"
)

// English is the table for every language that has none of its own.
func English() Table {
	return Table{
		Lang:    LangEnglish,
		Apology: "Sorry, I couldn't answer that just now. Please try again in a little while.",
		LongExchange: "That's many replies in a row, so I'll stop in case I'm talking to another bot. " +
			"To go on, write %s in a new message that isn't a reply.",
		FromAnnouncements: "From the community's announcements:",

		Quoting:        "I have no model, so I'm quoting the closest messages:",
		NothingFound:   "I found nothing about that in this group's history.",
		SwitchedOff:    "That is switched off in this group.",
		OwnersOnly:     "In this group only the bot's owners can do that.",
		AdminsOnly:     "In this group only admins and the bot's owners can do that.",
		ReplyYes:       "Reply \"yes\" to this message within 10 minutes.",
		NothingChanged: "Nothing was changed.",
		NotAllDone:     "I couldn't do all of that. Please ask again for what I haven't confirmed.",

		Reminders: englishReminders(),
		Lessons:   englishLessons(),
		Media:     englishMedia(),
		Notes:     englishNotes(),
		Polls:     englishPolls(),
		Lists:     englishLists(),
		Summaries: englishSummaries(),
		Documents: englishDocuments(),
		Commands:  englishCommands(),
		Dates:     englishDates(),
		Direct:    englishDirect(),
		Warnings:  englishWarnings(),
		Gaps:      englishGaps(),
		Reasons:   englishReasons(),
	}
}

func englishReminders() Reminders {
	return Reminders{
		NotPrivate:       "Reminders are posted in the group, where everyone sees them, so I set none.",
		ConfirmChange:    "Change the reminder that %s set?\nNow: %s\nThen: %s",
		ConfirmCancel:    "Cancel the reminder that %s set? %s",
		Removed:          "Reminder cancelled. %s",
		Gone:             "Reminder #%d is no longer pending.",
		ChangedMeanwhile: "Reminder #%d has changed or ended since I asked, so I left it.",
		OutlivesTimer:    "A reminder keeps its words after disappearing messages have gone.",
		Set:              "Reminder set. %s",
		Changed:          "Reminder changed. %s",
		CancelledByEdit: "Reminder #%d is cancelled, since its request was edited. " +
			"To set it again, ask in a new message.",
		When: "When should I remind you? Reply with a time, such as \"Friday at 20:00\".",
		Past: "That time has passed. When should I remind you?",
		GaveUp: "I couldn't read that time, so no reminder is set. " +
			"Try \"remind me tomorrow at 20:00 to ...\".",
		TooMany:       "You already have %d reminders here. Cancel one first; !reminders lists them.",
		TooOften:      "A reminder can repeat at most every %d minutes.",
		TooLong:       "A reminder can have at most %d characters.",
		For:           "for %s",
		ForGroup:      "for the group",
		KeptAfterEdit: "The edit leaves this reminder as it was. %s",
		SourceGone: "Reminder #%d is cancelled, since something that it was made from was deleted, changed " +
			"or forgotten. To set it again, ask in a new message.",
		PollSourceGone: "I erased my copy of a poll that you asked for, and its votes, since a message that it " +
			"repeats was deleted, changed or forgotten. I no longer count its votes.",
		Due:       "⏰ Reminder: %s",
		Late:      "(Late: it was due %s.)",
		None:      "There are no reminders.",
		Which:     "Which one? !reminders lists their numbers; then write, say, !cancel reminder 3.",
		NotYours:  "Only whoever set that reminder, the member it is for, or an owner can cancel it.",
		Cancelled: "Reminder #%d is cancelled.",
	}
}

func englishLessons() Lessons {
	return Lessons{
		SourceGone: "I erased something that you taught me, since a message that it came from was deleted, " +
			"changed or forgotten. To teach it again, ask in a new message.",
		NotesGone:     "Notes: %s",
		ItemsGone:     "Items on lists: %d",
		DocumentsGone: "Documents: %d",
		NoteKept:      "Saved note #%d, \"%s\": %s",
		ItemKept:      "Added to the list \"%s\": %s",
		DocumentKept:  "I have learned the document \"%s\".",
		Outlives:      "What I am taught stays when messages disappear. !forget me erases it.",
		Forgotten:     "Notes, items on lists and documents that went too: %d.",
	}
}

func englishMedia() Media {
	return Media{
		ViewOnce:       "That was sent to be viewed once, so I don't open it.",
		Expired:        "I can't get that file any more. Please send it again.",
		Corrupt:        "That file is damaged, and I can't open it.",
		TooLarge:       "That file is too large or too long for me.",
		Unreadable:     "I can't read that kind of file here.",
		NotNow:         "I couldn't download that just now. Please try again.",
		NotTranscribed: "I can't transcribe voice notes right now. Please type it.",
		Silence:        "I heard no speech in that voice note.",
		NotStored:      "I don't transcribe that, because its sender has asked me to store nothing new.",
		NotSpoken:      "(I can't make voice notes right now, so here it is in writing.)",
	}
}

func englishNotes() Notes {
	return Notes{
		Saved:            "Note saved.\n%s",
		Replaced:         "Note replaced.\nBefore: %s\nNow: %s",
		Removed:          "Note removed.\n%s",
		Outlives:         "A note stays after this group's messages have expired.",
		ConfirmSave:      "Save this note?\n%s",
		ConfirmReplace:   "Replace this note?\nNow: %s\nThen: %s",
		ConfirmRemove:    "Remove this note?\n%s",
		ConfirmOlder:     "Does it replace this older note? If not, I keep both.\n%s",
		OutrankedBy:      "An organiser's note may be on the same subject. It stays, and counts for more:\n%s",
		NotSaved:         "Nothing was saved.",
		Kept:             "I kept note #%d.",
		ChangedMeanwhile: "The notes have changed since I asked, so I left them as they are.",
		Gone:             "There is no note #%d here.",
		Protected:        "Note #%d is an organiser's, so only an admin or an owner can change it or use its title.",
		None:             "There are no notes.",
		NoMatch:          "No note matches that.",
		Which:            "Which one? Write, say, %s",
		More:             "%d more. To see them, write %s",
		Organiser:        "organiser",
		Member:           "member",
		ToRemove:         "If so, write %s",
		TooLong:          "A note can have at most %d characters, and its title %d, so nothing was saved.",
		TooMany:          "This group has %d notes, which is the most. Remove one first.",
		Unfit:            "That seems to hold a credential or special tokens, so nothing was saved.",
	}
}

func englishPolls() Polls {
	return Polls{
		TooFew:   "A poll needs a question and at least two options, like this: poll: Dinner? pizza, sushi",
		TooMany:  "A poll can have at most %d options.",
		TooLong:  "A poll's question can have at most %d characters, and each option %d.",
		Repeated: "Two of those options are the same. Each must differ.",
	}
}

func englishLists() Lists {
	return Lists{
		Added:         "Added: %s",
		AlreadyThere:  "Already there: %s",
		Removed:       "Removed: %s",
		NotThere:      "Not on the list: %s",
		Emptied:       "The list \"%s\" is empty, so it is gone.",
		ConfirmRemove: "Remove these from the list \"%s\"? %s",
		ThenAdd:       "And then add: %s",
		Untitled:      "List",
		None:          "There are no lists.",
		NoSuchList:    "There is no list called \"%s\".",
		Which:         "Which list? Name it, or type !lists and its name to see it.",

		Gone:         "Items that had gone already: %d",
		Outlives:     "A list keeps its items after the messages have gone.",
		TooLong:      "A list's title can have at most %d characters, and each item %d.",
		TooManyItems: "A list can have at most %d items.",
		TooManyLists: "A group can have at most %d lists. Empty one first.",
		TooMuch:      "That is too much to change at once. Ask for a part of it.",
		NotStorable:  "I can't keep that on a list: it looks like a credential, or isn't plain text.",
	}
}

func englishSummaries() Summaries {
	return Summaries{
		Covers:        "%d messages, from %s to %s.",
		Omitted:       "I reached my limit of model calls, so %d earlier ones are left out.",
		Untranscribed: "Voice notes that are left out, since I have no transcript: %d.",
		Nothing:       "Nothing was written in that time.",
		NothingKept:   "I have no messages from that time that I can summarise.",
		NothingSince:  "No one else has written since your message of %s.",
	}
}

func englishDocuments() Documents {
	return Documents{
		Learned:        "I've learned this document:\n%s",
		Replaced:       "It replaces the earlier version:\n%s",
		Outlives:       "A document stays after this group's messages have expired.",
		ConfirmReplace: "Replace this document with the new file?\n%s",
		Protected:      "Only an admin or an owner can replace this document. Give your file another name.\n%s",
		RemoveFirst:    "Someone else taught a document of that name. Rename your file, or first write %s\n%s",
		NoFile:         "Reply \"learn this\" to a text, Markdown, Word or PDF file.",
		OptedOut:       "I don't keep that file, because its sender has asked me to store nothing new.",
		TooManyBytes:   "That file is larger than %d MB. Split it, or save it without its pictures.",
		TooManyPages:   "That PDF has more than %d pages. Please split it.",
		TooManyChars:   "That file has more than %d characters of text. Please split it.",
		TooComplex:     "That file takes too much time or memory to read. Split it, or save it as text.",
		Scan:           "That PDF has no text, so it is probably a scan. Run text recognition (OCR) on it first.",
		Empty:          "That file has no text.",
		Locked:         "That file is locked with a password. Send a copy without one.",
		Encoding:       "That text is in an encoding that I don't read. Save it as UTF-8, and send it again.",
		OldWord:        "That is an old Word file (.doc). Save it as .docx or PDF.",
		OtherKind:      "I can learn only text, Markdown, Word (.docx) and PDF files.",
		NoPDFReader:    "I can't read a PDF until my owner installs pdftotext. A .docx or a text file works.",
		HoldsSecret:    "That file seems to hold a credential, such as an API key, so I didn't keep it.",
		TooMany:        "This group has %d documents, which is the most. Remove one first.",
		Pages:          "%d pp.",
		Page:           "p. %d",
		None:           "There are no documents.",
		More:           "For more, write %s",
		Removed:        "I've removed this document:\n%s",
		NotYours:       "Only whoever taught a document, an admin or an owner can remove it.",
		Gone:           "There is no document #%d here.",
	}
}

func englishCommands() Commands {
	return Commands{
		Verbs: map[Verb][]string{
			VerbHelp:  {"help", "commands"},
			VerbLists: {"lists", "show lists", "show the lists", "list"},
			VerbReminders: {
				"reminders", "list reminders", "my reminders", "list my reminders",
				"show reminders", "show my reminders",
			},
			VerbCancel: {
				"cancel reminder", "cancel my reminder", "cancel the reminder", "delete reminder", "remove reminder",
			},
			VerbRemember: {"remember", "note"},
			VerbNotes:    {"notes", "list notes", "show notes"},
			VerbUnnote:   {"unnote", "delete note", "remove note"},
			VerbForgetMe: {"forget me", "forget me please", "please forget me", "forget about me"},
			VerbYes:      {"yes", "yes please", "confirm", "ok", "sure"},
			VerbNo:       {"no", "cancel", "no thanks"},
			VerbOptOut:   {"opt out", "opt-out", "optout", "don't store my messages", "stop storing my messages"},
			VerbOptIn:    {"opt in", "opt-in", "optin", "remember me"},
			VerbOn:       {"on"},
			VerbOff:      {"off"},
			VerbMute:     {"mute", "pause"},
			VerbUnmute:   {"unmute", "resume"},
			VerbSarcasm:  {"sarcasm"},
			VerbStats:    {"stats"},
			VerbStatus:   {"status"},
			VerbResetCap: {"reset-cap", "reset cap", "resetcap"},
			VerbWhy:      {"why"},
			VerbGaps:     {"gaps"},
			VerbDismiss:  {"dismiss"},
			VerbID:       {"id"},
			VerbGroups:   {"groups"},
			VerbAllow:    {"allow"},

			VerbDocuments: {"documents", "docs"},
			VerbUnlearn:   {"unlearn", "remove document", "delete document", "forget document"},
		},
		Help: map[Verb]string{
			VerbHelp:      ": this list",
			VerbLists:     " [name]: show them",
			VerbReminders: ": list them; to set one, write \"remind me ...\"",
			VerbCancel:    " 3: cancel one of yours",
			VerbRemember:  " TEXT: save a note",
			VerbNotes:     " [words]: show them",
			VerbUnnote:    " 3: remove one",
			VerbForgetMe:  ": erase what you wrote here",
			VerbOptOut:    ": store nothing more of yours",
			VerbOptIn:     ": undo that",
			VerbOn:        ": speak again",
			VerbOff:       ": stay silent, and keep remembering",
			VerbMute:      " [30m]: pause me or, with a name, a reply or a mention, ignore that member",
			VerbUnmute:    ": undo that",
			VerbSarcasm:   " 0-3: from none to biting",
			VerbStats:     ": messages, answers and cost",
			VerbStatus:    ": uptime and replies this hour",
			VerbResetCap:  ": start the hourly cap afresh",
			VerbWhy:       ": why I answered or not; reply to a message to ask about that one",
			VerbGaps:      ": what I couldn't answer",
			VerbDismiss:   " 3: drop one of those",
			VerbID:        ": this chat's id",
			VerbGroups:    ": the groups that I'm in",
			VerbAllow:     ": start listening in this group",

			VerbDocuments: ": files that I learned from \"learn this\"",
			VerbUnlearn:   " 3: remove one",
		},

		HowToCall: "I'm an AI assistant. " +
			"I remember what is said here, and answer only when you write %s or reply to me.",
		ForOwners:    "For owners (in our direct chat, add a group's name to act on only that one):",
		ForAdmins:    "For admins, in this group:",
		Usage:        "I didn't follow. Use: %s",
		SentDirectly: "I've sent that to the owner's direct chat.",

		Everywhere: "in every group",
		Here:       "here",
		In:         "in %s",

		NotListed:   "I don't listen in %s. Type !allow there to start.",
		NoSuchGroup: "No listed group is called %s. !groups lists them.",
		NoGroups:    "No group is listed yet. Type !allow in one.",
		OnlyInGroup: "Type that in the group itself.",

		On:          "I'm on %s.",
		StaysOff:    "I stay off in %[1]s, which you switched off separately. To switch me on there, type !on %[1]s",
		Off:         "I'm off %s until you type !on. I still remember what is said.",
		OffIn:       "I'm off in %[1]s until you type !on %[1]s. I still remember what is said.",
		PausedUntil: "I'm paused %s until %s.",
		Muted:       "I'll ignore calls from %s until you unmute them.",
		MutedUntil:  "I'll ignore calls from %s until %s.",
		Unmuted:     "%s can call me again.",
		CapReset:    "The hourly cap starts afresh %s.",
		Sarcasm:     "Sarcasm %s: %d (%s).",
		Tones:       [4]string{"none", "dry", "teasing", "biting"},

		ConfirmForget: "Erase everything that you wrote or taught me here from my memory, for good? " +
			"Reply \"yes\" to this message within 10 minutes.",
		Forgotten: "Done: I'm erasing what you wrote here. " +
			"I can't take back answers that I posted, or what a model's provider was sent. " +
			"To keep new messages out too, type !opt out.",
		NothingErased: "Nothing was erased.",
		BackupsRemain: "The owner's earlier backups still hold it, until they are removed.",
		UntiedNames: "I couldn't reach imported messages under %d names that are tied to no one. " +
			"If one is yours, ask the owner to link it to you.",
		UntiedNamesake: "One is the same name as yours, but anyone can take a name. " +
			"I have told the owner, who can erase those too.",
		OptedOut: "From now on I store nothing that you write here, so I can't answer you either. " +
			"!opt in undoes that, and !forget me erases the past.",
		OptedIn: "I store your messages here again.",

		Uptime:         "Up for %dd %dh %dm.",
		Status:         "%s: %s. Replies: %s this hour, %s today.",
		StateOn:        "on",
		StateOff:       "off",
		StateObserving: "observing",
		MutedMembers:   "Muted: %s.",
		SwitchedOffBy:  "Switched off by %s.",

		NoSuchMember:  "I know no member of that name or number %s.",
		MuteInGroup:   "To name a member, put the group first: !mute Family Dana 2h",
		MuteLength:    "A mute can last from a minute to a year. Without a time, it lasts until you undo it.",
		CantMuteOwner: "Admins can't mute an owner of the bot.",
		MutedByOwner:  "An owner muted %s, so only an owner can change that.",
		WhichMember:   "That fits several members: %s. Give the whole name or the number, or mention them.",

		Stats:       "%s: %d messages from %d members, %d answers, %d failures. Cost: $%.2f today, $%.2f in all.",
		TopAskers:   "Asks most: %s.",
		NoDecisions: "I have no decision to show.",

		ListedMark:    "listed",
		Allowed:       "I now listen in %s. Please tell its members that what they write is stored.",
		KeptRetention: "It keeps the retention that it had, since the one under [bot] would erase old messages.",
		NotAdopted: "It can't read the history that is stored as %s, since a title proves nothing. " +
			"If that is its past, import the file again with: beckon import FILE --group %s",
		AlreadyListed: "I already listen in %s.",
		NotSaved:      "I couldn't save that: %s",

		CommunityMark:          "community: %s",
		AnnouncementGroupMark:  "announcement group",
		ReadsAnnouncementsMark: "reads announcements",
		OfferAnnouncements: "This group is part of a community. To let it draw on the announcements, run: " +
			"beckon groups add %s --read-announcements",
	}
}

func englishDates() Dates {
	return Dates{
		Date: func(t time.Time) string { return t.Format("Monday 2 January 2006") },
		At:   "%s at %s",
		Every: func(count int, unit Unit) string {
			name := [...]string{"minute", "hour", "day", "week", "month", "year"}[unit]
			if count == 1 {
				return "every " + name
			}
			return fmt.Sprintf("every %d %ss", count, name)
		},
		Weekdays:   [7]string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"},
		Comma:      ", ",
		And:        " and ",
		Weekly:     "every %s",
		OnWeekdays: "%s on %s",
		NthWeekday: func(nth int, day time.Weekday) string {
			return fmt.Sprintf("on the %s %s", [...]string{"first", "second", "third", "fourth", "last"}[nth], day)
		},
		OnLastDay:  "%s on the last day",
		OnMonthDay: "%s on day %d",
		Until:      "%s, until %s",
	}
}

func englishDirect() Direct {
	return Direct{
		Hint:       "Ask me about one of your groups here, or type !help for the commands.",
		NoGroup:    "No group is listed yet, so I have nothing to answer from. !groups shows yours.",
		WhichGroup: "Which group is that about? Reply with its name:%s",
		OnlyInGroup: "From this chat I only read. Ask in the group for a reminder, a poll or any other change. " +
			"To teach me something, write: !remember %s: …",
	}
}

func englishWarnings() Warnings {
	return Warnings{
		NoAnswer:     "I couldn't answer: %s",
		NoTranscript: "I couldn't transcribe a voice note: %s",
		NoVoiceNote:  "I couldn't make a voice note: %s",
		BadEdit:      "That edit didn't take, so I'm keeping the last good settings. %s",
		LinkTrouble:  "%s",
		BackupFailed: "A backup failed: %s. " +
			"I'll keep trying, and won't repeat this. \"beckon status\" shows the last backup.",
		StorageBack: "I couldn't store messages for %s, and now I can again. The log says why.",
		PhoneQuiet: "The phone has posted nothing for over %s. Check that it is on this network, " +
			"and that Tasker or MacroDroid still runs.",
		PhoneAway: "I haven't heard from the phone of +%s for %d days. Open WhatsApp on it and send any message: " +
			"after about 14 days away, WhatsApp unlinks me.",
		Removed: "I'm no longer in %s, so I can't read or answer there. If that is a mistake, " +
			"ask one of its admins to add this number again.",
		BudgetSpent: "Today's budget of %s is spent. Answers resume at midnight, " +
			"or when you raise daily_budget_usd.",
		DiskNearlyFull: "The disk that holds %s is nearly full: %d MiB are left. " +
			"Make room soon, or I won't be able to store messages.",

		Restored: "%s or its log was deleted, moved or replaced while I ran, so I put it back whole.",
		SetAside: "The file that had taken its place is now %s. Nothing is ever erased from that, " +
			"so delete it or move it away.",
		SettingsGone: "%s isn't there; write the settings again before the next start.",
		StopFirst:    "Stop me before you change the data folder.",

		RefusedForNow: "WhatsApp refused my message to %s. I keep trying. WhatsApp may be busy, " +
			"or may be limiting this number.",
		RefusedInGroup: "WhatsApp refused my message to %s, so it was not posted. " +
			"I may not be allowed to post there: check that this number is still in the group, " +
			"and that it is an admin if only admins may post.",
		RefusedDirectly: "WhatsApp refused my message to %s, so it was not delivered. " +
			"Check that each number in \"owners\" has a WhatsApp account.",
		AnotherOwner: "another owner",
		RefusalCode:  "(code %d)",
		SaidOnce:     "I won't say this again until a message has got through there.",

		AskedToForget: "%s asked me to forget them in %s.",
		NamesakeRemains: "Messages that were imported under the same name remain, since anyone can take a name. " +
			"If they are this member's, erase them with: %s",
		NamesRemain: "Imported messages remain under names that are tied to no one. If one is theirs, " +
			"erase its messages with \"beckon forget --member\".",
		ListNames: "This lists the names: %s",
	}
}

func englishGaps() Gaps {
	return Gaps{
		Kept:      "I don't have the answer, so I've kept your question for the organisers.",
		TooMany:   "Too many questions are waiting for the organisers, so I didn't keep this one.",
		Heading:   "Questions that I couldn't answer:",
		None:      "No questions are waiting for an answer.",
		Askers:    "asked by %d",
		More:      "And %d more, which follow as these are closed.",
		Which:     "Which question is that for? I saved nothing. The numbers here are %s.",
		Answered:  "Question %d is answered, with this note in %s:",
		OlderNote: "This older note may be on the same subject. To remove it, write %s",
		Dismissed: "Question %d is dropped.",
		Gone:      "Question %d isn't waiting for an answer.",
		HowToAnswer: "To answer, reply to this message with a line for each, like \"%d: your answer\". " +
			"Members will be told it. To drop one, write %s",
		TitleMayGo: "Its title goes if the member's question is erased or expires, " +
			"so an answer in a whole sentence lasts better.",
	}
}

func englishReasons() map[chat.Reason]string {
	return map[chat.Reason]string{
		chat.NotCalled:       "silent: it didn't call the bot",
		chat.Acknowledgement: "silent: it was only a thanks or a laugh",
		chat.FollowUpsOff:    "silent: follow_ups is off, so a reply needs the trigger too",
		chat.OwnMessage:      "silent: it was the bot's own message",
		chat.Forwarded:       "silent: it was forwarded",
		chat.Command:         "a command",
		chat.NotAnOwner:      "silent: that command is for owners",
		chat.Observing:       "silent: the group is only observed",
		chat.Stale:           "silent: it was older than stale_after by the time the bot got to it",
		chat.SwitchedOff:     "silent: the bot was off or paused",
		chat.Muted:           "silent: the member was muted",
		chat.OptedOut:        "silent: the member opted out of being stored",
		chat.NotACaller:      "silent: the member isn't among the callers",
		chat.PostUnknown: "silent: it was a comment on an announcement that I never saw, " +
			"so I can't answer there",
		chat.AdminsOnly:    "silent: only admins may post in the group, and I am not one",
		chat.Cooldown:      "silent: too soon after the member's last question (cooldown)",
		chat.GroupCooldown: "silent: too soon after the group's last question (group_cooldown)",
		chat.HourlyCap:     "silent: the hourly cap was reached (reset-cap clears it)",
		chat.DailyCap:      "silent: the daily cap was reached",
		chat.QueueFull:     "silent: too many questions were waiting",
		chat.LongExchange:  "silent: too many replies in a row, as if from another bot",
		chat.Queued:        "waiting for its answer",
		chat.Answered:      "answered",
		chat.ModelFailed:   "apologised: the model failed",
		chat.OverBudget:    "silent: the day's budget was spent",
		chat.Withdrawn: "silent: it, or a message that the answer repeats, " +
			"was deleted before the answer was sent",
		chat.Continued:   "waited: the sender's next message took its place",
		chat.Unlisted:    "silent: the group was no longer listed",
		chat.Undelivered: "the answer could not be delivered",
		chat.WrongGroup:  "filtered: its title names no listed group",
		chat.Noise:       "filtered: it was only an emoji, a placeholder or a summary",
		chat.Duplicate:   "filtered: it had come before",
		chat.BadSchema:   "filtered: its body has the wrong form",
		chat.NotAllowed:  "refused: its address isn't in phone.allow",
		chat.RateLimited: "refused: too many came at once",
		chat.TooLarge:    "refused: it was too large",
		chat.GaveUp:      "silent: every attempt to answer was cut short",
	}
}
