// Package config reads, checks and edits the settings file and the personas beside it.
package config

import (
	"encoding/json"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
)

// Settings is a checked settings file, with defaults and the environment applied.
// It is never changed after loading: a reload makes a new one.
type Settings struct {
	Location *time.Location
	// Owners are phone numbers, as digits.
	Owners       []string
	AlertCommand []string
	// AlertURL and HeartbeatURL are secrets, or empty.
	AlertURL, HeartbeatURL string
	// Database is a PostgreSQL URL, or empty for the files in the data folder.
	Database string
	// Bot holds the values of a group that overrides nothing.
	Bot        Bot
	Model      Model
	Embeddings Embeddings
	Speech     Speech
	WhatsApp   WhatsApp
	Phone      Phone
	Dashboard  Dashboard
	Backup     Backup
	Groups     []Group
}

// Mode says whether the bot may speak in a group.
type Mode string

// The modes.
const (
	ModeReply   Mode = "reply"
	ModeObserve Mode = "observe"
)

// Who says who may create something.
type Who string

// The values of Who.
const (
	Anyone Who = "anyone"
	// Admins takes in the owners too.
	Admins Who = "admins"
	Owners Who = "owners"
	Nobody Who = "off"
)

// Includes reports whether someone of this rank is among those who may.
func (w Who) Includes(isOwner, isAdmin bool) bool {
	switch w {
	case Anyone:
		return true
	case Admins:
		return isOwner || isAdmin
	case Owners:
		return isOwner
	case Nobody:
	}
	return false
}

// Bot is how the bot behaves in one group.
type Bot struct {
	Name     string
	Mode     Mode
	Triggers []string
	// Callers are phone numbers or display names, as typed. Empty means any member.
	Callers []string
	Prefix  string
	// Persona is the text of the persona file.
	Persona       string
	Voice, Vision bool
	// TranscribeAll means that every voice note is transcribed, and not only those that are asked about.
	TranscribeAll bool
	// Language is that of the bot's own phrases, or phrase.Auto.
	Language phrase.Lang
	// Languages are ISO 639-1 codes of what is spoken in the group, as a hint.
	Languages       []string
	FollowUps       bool
	WebSearch       bool
	WebFetch        bool
	ContextMessages int
	// Recall lets answers draw on the whole history.
	Recall bool
	// RecallTokens is how much of the first request may go to older messages.
	RecallTokens int
	// Retention is how long messages are kept, or zero to keep them for ever.
	Retention        time.Duration
	Cooldown         time.Duration
	GroupCooldown    time.Duration
	HourlyCap        int
	DailyCap         int
	MaxPending       int
	MaxReplyChars    int
	StaleAfter       time.Duration
	Reminders, Polls Who
	// Notes says who may teach notes and documents, and Lists who may change lists.
	Notes, Lists Who
	// AdminCommands lets a group's admins use some of the owners' commands there.
	AdminCommands bool
	// ReadAnnouncements lets answers draw on the announcement group of the group's community.
	ReadAnnouncements bool
	// MaxReminders is how many reminders each member may have.
	MaxReminders   int
	ShortestRepeat time.Duration
	Summaries      Summaries
	Digest         Digest
	PlainDashes    bool
	Location       *time.Location
}

// Group is a listed group.
type Group struct {
	Name string
	// Address is empty for a group that is not known through a linked device.
	Address chat.Address
	Bot     Bot
}

// Backend names a way to reach a model.
type Backend string

// The back ends.
const (
	BackendClaudeCLI Backend = "claude-cli"
	BackendAnthropic Backend = "anthropic"
	BackendOpenAI    Backend = "openai"
	BackendNone      Backend = "none"
)

// Model says which model answers.
type Model struct {
	Backend     Backend
	Name        string
	URL         string
	Command     string
	Timeout     time.Duration
	Concurrency int
	// Prestart keeps one claude process waiting for the next question.
	Prestart bool
	// Tools lets the model search and act by itself.
	Tools bool
	// ContextTokens is the model's window, which the prompt and the reply share.
	ContextTokens int
	// DailyBudgetUSD is zero for no budget.
	DailyBudgetUSD float64
	// InputPrice and OutputPrice are in US dollars for a million tokens, and zero if not given.
	InputPrice, OutputPrice float64
	// ExtraBody is a JSON object whose fields the openai back end adds to every request, or nil.
	ExtraBody json.RawMessage
	Effort    Effort
	// WorkspaceID is the Anthropic workspace that requests name, or empty to name none.
	WorkspaceID string
	// APIKey comes from api_key_file or the environment, and may be empty.
	APIKey string
}

// Embeddings says which server gives the vectors for recall by meaning.
type Embeddings struct {
	// URL is empty to recall by words alone.
	URL  string
	Name string
	// QuestionPrefix and MessagePrefix go before each text, for the models that were trained with such prefixes.
	QuestionPrefix, MessagePrefix string
	// APIKey comes only from api_key_file: the key for answers may be another provider's.
	APIKey string
}

// WhatsApp says how the linked device is used.
type WhatsApp struct {
	Enabled   bool
	OwnNumber bool
}
