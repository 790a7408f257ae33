// Package setup holds what each step of the set-up does: what is on offer, the checks, the saving, and what to do
// after a failure. The terminal's wizard and the pages only ask and show.
package setup

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// Step names a step of the set-up. Its page is at /setup/ and this name.
type Step string

// The steps, in order.
const (
	StepPurpose Step = "purpose"
	StepLink    Step = "link"
	StepPhone   Step = "phone"
	StepGroups  Step = "groups"
	StepOwner   Step = "owner"
	StepModel   Step = "model"
	StepVoice   Step = "voice"
	StepImport  Step = "import"
	StepFacts   Step = "facts"
	StepTry     Step = "try"
)

// StepState is how one step stands.
type StepState struct {
	Step Step
	// Title is the step's name in a row of steps.
	Title string
	// Required means that the bot answers nobody until the step is done.
	Required bool
	Done     bool
}

// Progress lists, in order, the steps that apply to an installation. It is derived from the data folder, so a set-up
// can be left at any step and resumed in the browser or the terminal.
type Progress []StepState

// ReadProgress finds out which steps apply, and which of them are done.
func ReadProgress(ctx context.Context, home config.Home, settings *config.Settings, db store.Reader) (Progress, error) {
	link, err := db.Link(ctx)
	if err != nil {
		return nil, err
	}
	hasSettings := HasSettingsFile(home)
	hasGroup := len(settings.Groups) > 0
	progress := Progress{{Step: StepPurpose, Title: "Purpose", Required: true, Done: hasSettings}}
	if settings.WhatsApp.Enabled {
		progress = append(progress,
			StepState{Step: StepLink, Title: "Link", Required: true, Done: IsLinked(link.State)},
			StepState{Step: StepGroups, Title: "Groups", Required: true, Done: hasGroup},
			StepState{Step: StepOwner, Title: "Owner", Required: true, Done: hasSettings && !settings.LacksOwner()},
		)
	} else if settings.Phone.Enabled {
		progress = append(progress, StepState{Step: StepPhone, Title: "Phone", Required: true, Done: hasGroup})
	}
	hasModel := hasSettings && !ModelPending.IsSet(home)
	progress = append(progress, StepState{Step: StepModel, Title: "Model", Required: true, Done: hasModel})
	if settings.WhatsApp.Enabled {
		hasEngine := settings.Speech.Transcribe.IsSet() || settings.Speech.Speak.IsSet()
		// The step stays in the row while voice is off, since its page turns voice on again.
		isDecided := hasEngine || !UsesVoice(settings)
		progress = append(progress, StepState{Step: StepVoice, Title: "Voice", Done: isDecided})
	}
	isImported, isTaught, err := findImportAndFacts(ctx, db, settings.Groups)
	if err != nil {
		return nil, err
	}
	return append(progress,
		StepState{Step: StepImport, Title: "Import", Done: isImported},
		StepState{Step: StepFacts, Title: "Facts", Done: isTaught},
		StepState{Step: StepTry, Title: "Try it"},
	), nil
}

// findImportAndFacts reports whether any of the groups has imported messages, and whether any has a note.
func findImportAndFacts(
	ctx context.Context, db store.Reader, groups []config.Group,
) (isImported, isTaught bool, err error) {
	for _, listed := range groups {
		group, err := control.StoredGroupID(ctx, db, listed)
		if err != nil {
			return false, false, err
		}
		hasImport, err := db.HasImportedMessages(ctx, group)
		if err != nil {
			return false, false, err
		}
		notes, err := db.CountLessons(ctx, group, store.LessonNote)
		if err != nil {
			return false, false, err
		}
		isImported = isImported || hasImport
		isTaught = isTaught || notes > 0
	}
	return isImported, isTaught, nil
}

// Next is the first step that is not done. If all are done, it is the last.
func (p Progress) Next() Step {
	for _, state := range p {
		if !state.Done {
			return state.Step
		}
	}
	return p[len(p)-1].Step
}

// After is where to go on from a step: the next one that is optional or not done. After the last comes the last.
func (p Progress) After(step Step) Step {
	position := slices.IndexFunc(p, func(state StepState) bool { return state.Step == step })
	for _, state := range p[position+1:] {
		if !state.Required || !state.Done {
			return state.Step
		}
	}
	return p[len(p)-1].Step
}

// Lacks reports whether a step applies and is not done.
func (p Progress) Lacks(step Step) bool {
	return slices.ContainsFunc(p, func(state StepState) bool { return state.Step == step && !state.Done })
}

// IsReady reports whether every required step is done.
func (p Progress) IsReady() bool {
	return !slices.ContainsFunc(p, func(state StepState) bool { return state.Required && !state.Done })
}

// HasSettingsFile is false only if the file is known not to exist.
func HasSettingsFile(home config.Home) bool {
	_, err := os.Stat(home.Settings())
	return !errors.Is(err, fs.ErrNotExist)
}

// IsLinked reports whether a link in this state has pairing keys.
func IsLinked(state chat.LinkState) bool {
	return state != chat.LinkUnlinked && state != chat.LinkLoggedOut
}

// UsesVoice reports whether voice notes can reach the bot, and are switched on somewhere.
func UsesVoice(settings *config.Settings) bool {
	isOn := settings.Bot.Voice
	for _, group := range settings.Groups {
		isOn = isOn || group.Bot.Voice
	}
	return isOn && settings.WhatsApp.Enabled
}
