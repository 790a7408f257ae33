package config

import (
	"embed"
	"time"

	"beckon/internal/phrase"
	"beckon/internal/schedule"
)

// Preset names a set of starting values for one kind of user.
type Preset string

// The presets. The built-in defaults are PresetAssistant's, but for who may teach notes.
const (
	PresetAssistant Preset = "assistant"
	PresetCommunity Preset = "community"
	PresetObserver  Preset = "observer"
)

func presets() []Preset { return []Preset{PresetAssistant, PresetCommunity, PresetObserver} }

//go:embed presets
var presetFiles embed.FS

func (p Preset) settings() Settings {
	switch p {
	case PresetCommunity:
		return communitySettings()
	case PresetObserver:
		return observerSettings()
	case PresetAssistant:
	}
	return assistantSettings()
}

func (p Preset) persona() string {
	text, _ := presetFiles.ReadFile("presets/" + string(p) + ".md") // Every preset has one embedded.
	return string(text)
}

// assistantSettings are for a personal assistant on its owner's own number, in a group whose members trust each other.
func assistantSettings() Settings {
	s := defaultSettings()
	s.Bot.Notes = Anyone
	return s
}

// defaultSettings give the value of each key that a settings file leaves out.
func defaultSettings() Settings {
	return Settings{
		Bot: defaultBot(),
		Model: Model{
			Backend:       BackendClaudeCLI,
			Name:          "claude-sonnet-5",
			Command:       "claude",
			Timeout:       time.Minute,
			Concurrency:   1,
			Prestart:      true,
			Tools:         true,
			ContextTokens: 131072,
		},
		Speech:   defaultSpeech(),
		WhatsApp: WhatsApp{Enabled: true, OwnNumber: true},
		Phone: Phone{
			Listen:       ":8780",
			Allow:        []string{"127.0.0.1"},
			ReplyTimeout: time.Minute,
			ScreenLock:   "screen.lock",
			QuietAfter:   12 * time.Hour,
		},
		Dashboard: Dashboard{Enabled: true, Listen: "127.0.0.1:8199", Refresh: 15 * time.Second},
		Backup:    Backup{Every: 24 * time.Hour, Keep: 7},
	}
}

func defaultBot() Bot {
	const hour = 60 // A schedule.Clock counts minutes from midnight.
	return Bot{
		Name:            "Claude",
		Mode:            ModeReply,
		Triggers:        []string{"@claude", "@קלוד"},
		Prefix:          "🤖 ",
		Language:        phrase.Auto,
		FollowUps:       true,
		Voice:           true,
		Vision:          true,
		Recall:          true,
		WebSearch:       true,
		ContextMessages: 20,
		RecallTokens:    8000,
		Cooldown:        20 * time.Second,
		HourlyCap:       30,
		MaxPending:      3,
		MaxReplyChars:   1500,
		StaleAfter:      10 * time.Minute,
		Location:        time.Local,
		Reminders:       Anyone,
		Polls:           Anyone,
		Notes:           Admins,
		Lists:           Anyone,
		MaxReminders:    10,
		ShortestRepeat:  time.Hour,
		Summaries:       Summaries{Checkpoint: 5 * time.Minute},
		Digest: Digest{
			Every:       DigestOff,
			At:          20 * hour,
			To:          ToGroup,
			MinMessages: 5,
			Quiet:       schedule.Quiet{From: 22 * hour, To: 7 * hour},
		},
	}
}

// dedicatedNumberSettings are what the community and observer presets share.
func dedicatedNumberSettings() Settings {
	s := defaultSettings()
	s.Bot.Name = "Beckon"
	s.Bot.Triggers = []string{"@Beckon"}
	s.Bot.Prefix = ""
	s.Bot.WebSearch = false
	s.WhatsApp.OwnNumber = false
	return s
}

// communitySettings are for a large group, in which only owners may set reminders and polls.
func communitySettings() Settings {
	s := dedicatedNumberSettings()
	s.Bot.Reminders = Owners
	s.Bot.Polls = Owners
	s.Bot.AdminCommands = true
	s.Bot.ContextMessages = 30
	s.Bot.Cooldown = 10 * time.Second
	s.Bot.MaxReplyChars = 1400
	s.Bot.PlainDashes = true
	return s
}

// observerSettings are for a silent bot that reads a phone's notifications and summarises them with a local model.
func observerSettings() Settings {
	s := dedicatedNumberSettings()
	s.Bot.Mode = ModeObserve
	s.Bot.Reminders = Nobody
	s.Bot.Polls = Nobody
	s.Bot.Notes = Nobody
	s.Bot.Lists = Nobody
	s.Bot.ContextMessages = 80
	s.Bot.Summaries.Rolling = true
	s.Bot.Digest.To = ToStore
	s.Bot.Cooldown = 0
	s.Bot.GroupCooldown = 5 * time.Minute
	s.Bot.HourlyCap = 0
	s.Bot.DailyCap = 5

	s.Model.Backend = BackendOpenAI
	s.Model.Name = "local-model"
	s.Model.URL = "http://127.0.0.1:8000/v1"
	s.Model.ExtraBody = []byte(`{"chat_template_kwargs":{"enable_thinking":false}}`)

	s.WhatsApp.Enabled = false
	s.Phone.Enabled = true
	return s
}
