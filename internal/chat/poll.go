package chat

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

const optionMark = "\n- "

// Poll is a question with options.
type Poll struct {
	Question string
	Options  []string
	// Multiple lets a voter pick more than one.
	Multiple bool
}

// Text is the poll as a message's text.
func (p Poll) Text() string { return p.Question + optionMark + strings.Join(p.Options, optionMark) }

// ReadPoll reads a poll back from its Text. The text doesn't record Multiple.
func ReadPoll(text string) Poll {
	parts := strings.Split(text, optionMark)
	return Poll{Question: parts[0], Options: parts[1:]}
}

// Choice returns the hash by which a vote names an option.
func Choice(option string) string {
	hash := sha256.Sum256([]byte(option))
	return hex.EncodeToString(hash[:])
}
