package config

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/template"
	"time"

	"beckon/internal/schedule"
)

// Preset names a set of starting values for one kind of user.
type Preset string

// The presets. The built-in defaults are PresetAssistant's.
const (
	PresetAssistant Preset = "assistant"
	PresetCommunity Preset = "community"
	PresetObserver  Preset = "observer"
)

// ErrExists means that Init found a settings file and left it alone.
var ErrExists = errors.New("the settings file exists already")

//go:embed presets
var presetFiles embed.FS

// Init writes a preset's settings and, unless there is one, its persona.
// Each of names becomes a trigger, and the first is the bot's name.
func Init(home Home, preset Preset, names []string) error {
	if all := []Preset{PresetAssistant, PresetCommunity, PresetObserver}; !slices.Contains(all, preset) {
		return fmt.Errorf("unknown preset %q; choose one of %s", preset, quoteAll(all))
	}
	settings := preset.settings()
	if err := settings.Bot.rename(names); err != nil {
		return err
	}
	text, err := renderSettings(settings)
	if err != nil {
		return err
	}
	return locked(home, func() error {
		if _, err := os.Lstat(home.Settings()); err == nil {
			return fmt.Errorf("%w; edit %s, or move it away to start afresh", ErrExists, home.Settings())
		}
		if err := checkText(home, text); err != nil {
			return fmt.Errorf("no settings were written: %w", err)
		}
		// The settings go last, so that an interrupted run can be repeated.
		if _, err := os.Lstat(home.Persona()); err != nil {
			if err := writeAtomically(home.Persona(), preset.persona()); err != nil {
				return err
			}
		}
		return writeAtomically(home.Settings(), text)
	})
}

func (b *Bot) rename(spellings []string) error {
	for i, typed := range spellings {
		name, err := line(1, maxNameChars)(strings.TrimLeft(strings.TrimSpace(typed), "@"))
		if err != nil {
			return fmt.Errorf("the name %q %w", typed, err)
		}
		if i == 0 {
			b.Name, b.Triggers = name, nil
		}
		if !slices.ContainsFunc(b.Triggers, func(t string) bool { return sameName(t, triggerFor(name)) }) {
			b.Triggers = append(b.Triggers, triggerFor(name))
		}
	}
	return nil
}

func (p Preset) settings() Settings {
	s := Settings{
		Bot: Bot{
			Name: "Claude", Mode: ModeReply, Triggers: []string{"@claude", "@קלוד"}, Prefix: "🤖 ",
			FollowUps: true, Voice: true, Vision: true, Recall: true, WebSearch: true, ContextMessages: 20, Cooldown: 20 * time.Second, HourlyCap: 30,
			MaxPending: 3, MaxReplyChars: 1500, StaleAfter: 10 * time.Minute, Location: time.Local,
			Reminders: Anyone, Polls: Anyone, MaxReminders: 10, ShortestRepeat: time.Hour,
			Summaries: Summaries{Checkpoint: 5 * time.Minute},
			Digest:    Digest{Every: DigestOff, At: 20 * 60, To: ToGroup, MinMessages: 5, Quiet: schedule.Quiet{From: 22 * 60, To: 7 * 60}},
		},
		Model: Model{
			Backend: BackendClaudeCLI, Name: "claude-sonnet-5", Command: "claude",
			Timeout: time.Minute, Concurrency: 1, Prestart: true, ContextTokens: 131072,
		},
		Speech:   defaultSpeech(),
		WhatsApp: WhatsApp{Enabled: true, OwnNumber: true},
		Phone:    Phone{Listen: ":8780", Allow: []string{"127.0.0.1"}, ReplyTimeout: time.Minute, ScreenLock: "screen.lock", QuietAfter: 12 * time.Hour},

		Dashboard: Dashboard{Enabled: true, Listen: "127.0.0.1:8199", Refresh: 15 * time.Second},
	}
	bot := &s.Bot
	if p != PresetAssistant {
		bot.Name, bot.Triggers, bot.Prefix, bot.WebSearch = "Beckon", []string{"@Beckon"}, "", false
		s.WhatsApp.OwnNumber = false
	}
	switch p {
	case PresetAssistant:
	case PresetCommunity:
		bot.Reminders, bot.Polls = Owners, Owners
		bot.ContextMessages, bot.Cooldown, bot.MaxReplyChars, bot.PlainDashes = 30, 10*time.Second, 1400, true
	case PresetObserver:
		bot.Reminders, bot.Polls = Nobody, Nobody
		bot.Mode, bot.ContextMessages, bot.Summaries.Rolling, bot.Digest.To = ModeObserve, 80, true, ToStore
		bot.Cooldown, bot.GroupCooldown, bot.HourlyCap, bot.DailyCap = 0, 5*time.Minute, 0, 5
		s.Model.Backend, s.Model.Name, s.Model.URL = BackendOpenAI, "local-model", "http://127.0.0.1:8000/v1"
		s.Model.ExtraBody = []byte(`{"chat_template_kwargs":{"enable_thinking":false}}`)
		s.WhatsApp.Enabled, s.Phone.Enabled = false, true
	}
	return s
}

func (p Preset) persona() string {
	text, _ := presetFiles.ReadFile("presets/" + string(p) + ".md") // Every preset has one embedded.
	return string(text)
}

func renderSettings(settings Settings) (string, error) {
	page, err := template.New("beckon.toml.tmpl").Funcs(template.FuncMap{
		"text": quote,
		"list": literal[[]string],
		"time": func(length time.Duration) string { return quote(strings.Replace(length.String(), "m0s", "m", 1)) },
	}).ParseFS(presetFiles, "presets/beckon.toml.tmpl")
	var text strings.Builder
	if err == nil {
		err = page.Execute(&text, settings)
	}
	if err != nil {
		return "", fmt.Errorf("fill in the settings template: %w", err)
	}
	return text.String(), nil
}
