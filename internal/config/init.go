package config

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/template"
	"time"
)

// ErrExists means that Init found a settings file and left it alone.
var ErrExists = errors.New("the settings file exists already")

// Init writes a preset's settings and, unless there is one, its persona.
// Each of names becomes a trigger, and the first is the bot's name.
func Init(home Home, preset Preset, names []string) error {
	text, err := renderPreset(preset, names)
	if err != nil {
		return err
	}
	return withEditLock(home, func() error {
		if exists(home.Settings()) {
			return fmt.Errorf("%w; edit %s, or move it away to start afresh", ErrExists, home.Settings())
		}
		if err := checkText(home, text); err != nil {
			return fmt.Errorf("no settings were written: %w", err)
		}
		if !exists(home.Persona()) {
			if err := writeAtomically(home.Persona(), preset.persona()); err != nil {
				return err
			}
		}
		// The settings go last, so that an interrupted run can be repeated.
		return writeAtomically(home.Settings(), text)
	})
}

// renderPreset writes the text of a new settings file for a bot with these names.
func renderPreset(preset Preset, names []string) (string, error) {
	if !slices.Contains(presets(), preset) {
		return "", fmt.Errorf("unknown preset %q; choose one of %s", preset, quoteAll(presets()))
	}
	settings := preset.settings()
	if err := settings.Bot.rename(names); err != nil {
		return "", err
	}
	return renderSettings(settings)
}

// exists reports whether anything is at a path, even a broken link.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// rename makes the first spelling the bot's name, and every spelling a trigger. Without any, it changes nothing.
func (b *Bot) rename(spellings []string) error {
	parseName := oneLine(1, maxNameChars)
	for i, typed := range spellings {
		bare := strings.TrimLeft(strings.TrimSpace(typed), "@")
		if bare == "" && strings.Contains(typed, "@") {
			return errors.New(`write a name after the "@"`)
		}
		name, err := parseName(bare)
		if err != nil {
			return fmt.Errorf("the name %q %w", typed, err)
		}
		if i == 0 {
			b.Name = name
			b.Triggers = nil
		}
		added := triggerFor(name)
		isRepeat := slices.ContainsFunc(b.Triggers, func(t string) bool { return sameName(t, added) })
		if !isRepeat {
			b.Triggers = append(b.Triggers, added)
		}
	}
	return nil
}

// renderSettings writes the text of a new settings file, with its explanatory comments.
func renderSettings(settings Settings) (string, error) {
	functions := template.FuncMap{"text": quote, "list": literal[[]string], "time": durationLiteral}
	page, err := template.New("beckon.toml.tmpl").Funcs(functions).ParseFS(presetFiles, "presets/beckon.toml.tmpl")
	if err != nil {
		return "", fmt.Errorf("fill in the settings template: %w", err)
	}
	var text strings.Builder
	if err := page.Execute(&text, settings); err != nil {
		return "", fmt.Errorf("fill in the settings template: %w", err)
	}
	return text.String(), nil
}

func durationLiteral(length time.Duration) string { return quote(formatDuration(length)) }

// formatDuration writes a length of time as a person would, with "10m" for Go's "10m0s".
func formatDuration(length time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(length.String())
}
