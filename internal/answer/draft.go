package answer

import (
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/tool"
)

// Draft is what generate made of a question, and what commit stores. It ends the question, unless Steps
// or HearingUntil is set.
type Draft struct {
	// Text is the reply as it will be posted. Voice, if it has sound, is sent in its place.
	Text  string
	Voice chat.VoiceNote
	// Tags are the places in Text that notify a member.
	Tags []chat.Tag
	// IsRefusal marks a Text that says why a request can't be met. It is never spoken.
	IsRefusal bool
	// IsUnanswered marks a Text that doesn't have the answer. The question is then kept as a gap.
	IsUnanswered bool
	// Links are the addresses of the web pages that Text shows as its sources.
	Links []string
	// Effects are applied at the commit, and their confirmations follow Text, which may then be empty.
	Effects []tool.Effect
	// Upload has the passages that an effect will publish, or is zero.
	Upload store.UploadID
	// AskedIn is the message that asked for the effects, if that wasn't the question, and AskedLang its language.
	AskedIn   store.Message
	AskedLang phrase.Lang
	// WantsVoice means that the model asked for Text to be spoken.
	WantsVoice bool
	// Awaits is what the reply asks the member for, if anything.
	Awaits store.Topic

	// Repeats are the messages whose words the reply has, and Summarises the range that it sums up.
	// They must be unchanged at the commit, and our copy of the reply is erased with any of them.
	Repeats    []store.Message
	Summarises store.Range
	// SummarisedResponses are responses within that range, which must still be fit to tell at the commit.
	SummarisedResponses []store.Response
	// RepeatsRollingSummary means that the range is the running summary's, which must not have been dropped by then.
	RepeatsRollingSummary bool
	// RepeatsReminders are the pending reminders whose words the reply has. They are treated like Repeats.
	RepeatsReminders []store.Reminder
	// RepeatsLessons are the lessons whose words the reply has. They must still be there at the commit, and our copy
	// of the reply is erased with them and with their sources.
	RepeatsLessons []store.Lesson
	// Responses are the reactions, votes and answers that the reply may tell of. Our copy goes if their member is
	// forgotten.
	Responses []store.Response
	// ReadFrom are further messages that must be unchanged at the commit, though the reply outlives them.
	ReadFrom []store.Message

	// Ignored is the reason to end the question with no reply.
	Ignored chat.Reason
	// Steps counts the model calls of a catch-up that isn't finished. Its question goes back in line.
	Steps int
	// HearingUntil is set if the catch-up waits for transcripts, until then at most. It goes back in line too.
	HearingUntil time.Time
	// HandsOver is the catch-up that the model asked for, which begins with the next step.
	HandsOver *store.Handover
	// Uses are the model's uses of tools, and UseSources the messages that their arguments have words from.
	Uses       []store.ToolUse
	UseSources []store.Message
	// Failure is why the model gave no answer.
	Failure *model.Error
}

// canBeSpoken reports whether the draft is a finished answer.
func (d Draft) canBeSpoken() bool { return d.Text != "" && !d.IsRefusal }

// ownWords makes a reply of one of the bot's own phrases, which is not Markdown.
func ownWords(c Conversation, text string) string {
	return markup.Cut(c.Bot.Prefix+text, c.Bot.MaxReplyChars)
}

func (d Draft) failedWith(faults ...model.Fault) bool {
	return d.Failure != nil && slices.Contains(faults, d.Failure.Fault)
}

// asker is the member for whom the draft's effects are made.
func (d Draft) asker(c Conversation) tool.Asker {
	asker := c.asker()
	if d.AskedIn.ID != 0 {
		asker.Message = d.AskedIn
		asker.Lang = d.AskedLang
	}
	return asker
}
