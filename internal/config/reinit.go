package config

import (
	"fmt"
	"strings"
)

// Untouched describes settings that are still exactly as Init wrote them.
type Untouched struct {
	Preset Preset
	// Names are the spellings that give the bot's name and triggers.
	Names []string
}

// ReadUntouched reports whether the settings file is as Init wrote it, so that replacing it would lose nothing.
func ReadUntouched(home Home) (Untouched, bool) {
	settings, err := editLoader(home).load()
	if err != nil {
		return Untouched{}, false
	}
	names := []string{settings.Bot.Name}
	for _, trigger := range settings.Bot.Triggers {
		if !sameName(trigger, triggerFor(settings.Bot.Name)) {
			names = append(names, strings.TrimPrefix(trigger, "@"))
		}
	}
	stored := takeSnapshot(home.Settings(), maxSettingsBytes).text
	for _, preset := range presets() {
		for _, spellings := range [][]string{names, nil} {
			text, err := renderPreset(preset, spellings)
			if err != nil {
				return Untouched{}, false
			}
			if text == stored {
				return Untouched{Preset: preset, Names: names}, true
			}
		}
	}
	return Untouched{}, false
}

// Reinit is Init for a folder whose settings are untouched, and fails with ErrChangedMeanwhile for any other.
// It replaces the persona only if that is untouched too.
func Reinit(home Home, preset Preset, names []string) error {
	text, err := renderPreset(preset, names)
	if err != nil {
		return err
	}
	return withEditLock(home, func() error {
		before, isUntouched := ReadUntouched(home)
		if !isUntouched {
			return fmt.Errorf("%s %w", home.Settings(), ErrChangedMeanwhile)
		}
		if err := checkText(home, text); err != nil {
			return fmt.Errorf("the settings were not changed: %w", err)
		}
		if takeSnapshot(home.Persona(), maxPersonaBytes).text == before.Preset.persona() {
			if err := writeAtomically(home.Persona(), preset.persona()); err != nil {
				return err
			}
		}
		return writeAtomically(home.Settings(), text)
	})
}
