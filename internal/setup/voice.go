package setup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"beckon/internal/config"
	"beckon/internal/speech"
)

// ErrOfferGone means that an engine which was chosen is not among those that are found now.
var ErrOfferGone = errors.New("that program or model is no longer on this machine; choose another")

// VoiceStep chooses the engines that hear and speak.
type VoiceStep struct {
	Home     config.Home
	Settings *config.Live
	Environ  []string
}

// VoiceResult is how a trial went, in sentences for the owner.
type VoiceResult struct {
	Successes, Failures []string
	// Saved means that at least one engine worked, and is now in the settings.
	Saved bool
}

// Find looks for the programs and models that can be offered.
func (v VoiceStep) Find() speech.Found {
	return speech.Find(v.Home, v.Settings.Current().Speech, v.Environ)
}

// OfferID names an offer in a form. It is a hash, so a page never sends a path or the name of a program.
func OfferID(offer speech.Offer) string {
	hash := sha256.Sum256([]byte(strings.Join(offer.Command(), "\x00")))
	return hex.EncodeToString(hash[:8])
}

// FindOffer returns the offer that has an OfferID. An empty ID gives nil, which leaves a direction as it is.
func FindOffer(offers []speech.Offer, id string) (*speech.Offer, error) {
	if id == "" {
		return nil, nil
	}
	i := slices.IndexFunc(offers, func(offer speech.Offer) bool { return OfferID(offer) == id })
	if i < 0 {
		return nil, ErrOfferGone
	}
	return &offers[i], nil
}

// DescribeEngine names an engine. It leaves out a command's arguments and an address's password, since an owner may
// have put a key there.
func DescribeEngine(engine config.Engine) string {
	if engine.URL != "" {
		return "the server " + describeServer(engine.URL)
	}
	if len(engine.Command) == 0 {
		return ""
	}
	program := filepath.Base(engine.Command[0])
	if recipe, known := speech.RecipeOf(program); known {
		return string(recipe) + ", on this machine"
	}
	return "the program " + program
}

// TryAndSave tries the chosen programs, and saves those that work.
func (v VoiceStep) TryAndSave(ctx context.Context, choice speech.Choice, found speech.Found) (VoiceResult, error) {
	trial := speech.Engines{Settings: v.Settings, Environ: v.Environ}.Try(ctx, choice, found)
	if ctx.Err() != nil {
		return VoiceResult{}, ctx.Err()
	}
	var result VoiceResult
	if speaker := trial.Working.Speaker; speaker != nil {
		result.Successes = append(result.Successes, spokeSentence(string(speaker.Recipe)))
	}
	if transcriber := trial.Working.Transcriber; transcriber != nil {
		result.Successes = append(result.Successes, heardSentence(string(transcriber.Recipe), trial.Heard))
	}
	for _, failure := range trial.Failures {
		result.Failures = append(result.Failures, failure.Error()+". It was not saved.")
	}
	if trial.Working.IsEmpty() {
		return result, nil
	}
	if err := trial.Working.Save(v.Home, v.Environ); err != nil {
		return VoiceResult{}, err
	}
	result.Saved = true
	return result, nil
}

func spokeSentence(engine string) string {
	return fmt.Sprintf("%s made a voice note of: %s", engine, speech.TrialSentence)
}

// heardSentence tells of a transcriber that worked. heard is empty if there was no engine to speak to it.
func heardSentence(engine, heard string) string {
	if heard == "" {
		return engine + " runs with this model."
	}
	return engine + " heard: " + heard
}

// Switch turns voice on or off for the groups that have no setting of their own. The engines stay in the settings.
func (v VoiceStep) Switch(on bool) error { return v.Settings.SaveChanges(config.To("bot.voice", on)) }
