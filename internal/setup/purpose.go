package setup

import (
	"fmt"
	"slices"
	"strings"

	"beckon/internal/config"
)

// maxSpellings is how many spellings of the bot's name the set-up takes.
const maxSpellings = 10

// Purpose is a preset, in words for someone who is choosing one.
type Purpose struct {
	Preset             config.Preset
	Title, Description string
	// Names are the spellings to suggest, with commas between them.
	Names string
}

// Purposes lists what the bot can be for.
func Purposes() []Purpose {
	return []Purpose{
		{config.PresetAssistant, "Assistant", "friends or family, on your own number", "Claude, קלוד"},
		{config.PresetCommunity, "Community", "a larger group, on a second number kept for the bot", "Beckon"},
		{
			config.PresetObserver, "Observer",
			"only listen, through an Android phone's notifications, with a local model", "Beckon",
		},
	}
}

// FindPurpose returns the purpose that has this preset.
func FindPurpose(preset config.Preset) (Purpose, bool) {
	purposes := Purposes()
	i := slices.IndexFunc(purposes, func(purpose Purpose) bool { return purpose.Preset == preset })
	if i < 0 {
		return Purpose{}, false
	}
	return purposes[i], true
}

// UsesLink reports whether the bot hears its groups as a linked device, and not through a phone's notifications.
func (p Purpose) UsesLink() bool { return p.Preset != config.PresetObserver }

// Save writes the settings and the persona. typedNames has commas between spellings, and if it has no spelling, the
// suggested ones are used. Settings that exist are replaced only while nothing in them has been changed.
func (p Purpose) Save(home config.Home, typedNames string) error {
	names := splitNames(typedNames)
	if len(names) == 0 {
		names = splitNames(p.Names)
	}
	if len(names) > maxSpellings {
		return fmt.Errorf("give at most %d spellings", maxSpellings)
	}
	if HasSettingsFile(home) {
		return config.Reinit(home, p.Preset, names)
	}
	return config.Init(home, p.Preset, names)
}

func splitNames(typed string) []string {
	var names []string
	for name := range strings.SplitSeq(typed, ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}
