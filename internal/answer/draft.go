package answer

import (
	"beckon/internal/chat"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/tool"
)

// Draft is what generate made of a question, and what commit stores. It is a reply, unless one of
// Ignored, Steps and Failure is set.
type Draft struct {
	// Text is the reply as it will be posted. Voice, if it has sound, is sent in its place.
	Text  string
	Voice chat.VoiceNote
	// IsRefusal marks a Text that says why a file can't be used. It is never spoken.
	IsRefusal bool
	// Links are the addresses of the web pages that Text shows as its sources.
	Links []string
	// Effects are applied at the commit, and their confirmations are then the reply.
	Effects []tool.Effect
	// Awaits is what the reply asks the member for, if anything.
	Awaits store.Topic

	// Repeats are the messages whose words the reply has, and Summarises the range that it sums up.
	// They must be unchanged at the commit, and our copy of the reply is erased with any of them.
	Repeats    []store.Message
	Summarises store.Range
	// ReadFrom are further messages that must be unchanged at the commit, though the reply outlives them.
	ReadFrom []store.Message

	// Ignored is the reason to end the question with no reply.
	Ignored chat.Reason
	// Steps counts the model calls of a catch-up that isn't finished. Its question goes back in line.
	Steps int
	// Failure is why the model gave no answer.
	Failure *model.Error
}

// canBeSpoken reports whether the draft is a finished answer.
func (d Draft) canBeSpoken() bool { return d.Text != "" && !d.IsRefusal }

// ownWords makes a reply of one of the bot's own phrases, which is not Markdown.
func ownWords(c Conversation, text string) string {
	return markup.Cut(c.Bot.Prefix+text, c.Bot.MaxReplyChars)
}
