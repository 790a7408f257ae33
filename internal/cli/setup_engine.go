package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"

	"beckon/internal/config"
	"beckon/internal/speech"
)

// engineOption is a line in a list of engines.
type engineOption struct {
	label string
	// pick returns the engine, perhaps after more questions. It returns nil if the owner goes back to the list.
	// The option that changes nothing has no pick.
	pick func() (*speech.Offer, error)
}

func (s *session) askSpeaker(ctx context.Context, found speech.Found, current config.Engine) (*speech.Offer, error) {
	options := readyOptions(found.Speakers)
	if found.Piper != "" {
		piper := speech.Offer{Recipe: speech.Piper, Program: found.Piper}
		options = append(options, engineOption{
			label: "Piper, with a voice file that you name (from huggingface.co/rhasspy/piper-voices)",
			pick:  func() (*speech.Offer, error) { return s.askModelFile(ctx, piper, "The voice's .onnx file") },
		})
	}
	return s.chooseEngine(ctx, "What should speak when a member asks for an answer out loud?", options, current)
}

func (s *session) askTranscriber(
	ctx context.Context, found speech.Found, current config.Engine,
) (*speech.Offer, error) {
	whisper := speech.Offer{Recipe: speech.WhisperCPP, Program: found.Whisper}
	options := readyOptions(found.Transcribers)
	for _, model := range speech.HubModels() {
		options = append(options, engineOption{
			label: fmt.Sprintf("whisper.cpp, after a download of %s (%s): %s", model.Name, sizeOf(model), model.Note),
			pick:  func() (*speech.Offer, error) { return s.offerDownload(ctx, whisper, model) },
		})
	}
	options = append(options, engineOption{
		label: "whisper.cpp, with a model file that you name",
		pick:  func() (*speech.Offer, error) { return s.askModelFile(ctx, whisper, "The model's .bin file") },
	})
	return s.chooseEngine(ctx, "What should turn members' voice notes into text?", options, current)
}

func readyOptions(offers []speech.Offer) []engineOption {
	var options []engineOption
	for _, offer := range offers {
		label := fmt.Sprintf("%s (%s)", offer.Recipe, offer.Program)
		if offer.Model != "" {
			label = fmt.Sprintf("%s, with %s", offer.Recipe, offer.Model)
		}
		options = append(options, engineOption{oneLine(label), func() (*speech.Offer, error) { return &offer, nil }})
	}
	return options
}

// chooseEngine returns the engine that the owner picks, or nil to change nothing. An empty answer keeps an engine
// that is set. Once the owner has come back from an option, an empty answer changes nothing either, so that a
// row of empty answers always gets past this question.
func (s *session) chooseEngine(
	ctx context.Context, question string, engines []engineOption, current config.Engine,
) (*speech.Offer, error) {
	unchanged := []engineOption{{label: "nothing for now"}}
	options := slices.Concat(engines, unchanged)
	if current.IsSet() {
		unchanged[0].label = "what the settings name now"
		options = slices.Concat(unchanged, engines)
	}
	for {
		var labels []string
		for _, option := range options {
			labels = append(labels, option.label)
		}
		chosen, err := s.choose(ctx, question, labels...)
		if err != nil {
			return nil, err
		}
		if options[chosen].pick == nil {
			return nil, nil
		}
		offer, err := options[chosen].pick()
		if err != nil {
			return nil, err
		}
		if offer != nil {
			return offer, nil
		}
		options = slices.Concat(unchanged, engines)
	}
}

// askModelFile asks for the file that an offer lacks. It returns nil if the answer is empty.
func (s *session) askModelFile(ctx context.Context, offer speech.Offer, question string) (*speech.Offer, error) {
	var complete *speech.Offer
	err := s.ask(ctx, question+", or nothing to go back", "", func(path string) error {
		if path == "" {
			return nil
		}
		withModel, err := offer.WithModel(path, s.environ)
		if err != nil {
			return err
		}
		complete = &withModel
		return nil
	})
	return complete, err
}

// offerDownload downloads a model if the owner says yes. It returns nil after a no, or a download that failed.
func (s *session) offerDownload(ctx context.Context, offer speech.Offer, model speech.HubModel) (*speech.Offer, error) {
	hub, err := speech.FindHub(s.environ)
	if err != nil {
		s.printf("  %s\n", err)
		return nil, nil
	}
	s.printf("%s is %s. It comes from %s, and goes into %s.\n",
		model.FileName(), sizeOf(model), hub.Host(), s.home.SpeechModels())
	wanted, err := s.confirm(ctx, "Download it?")
	if err != nil {
		return nil, err
	}
	if !wanted {
		return nil, nil
	}
	bar := progressbar.NewOptions64(model.Size(),
		progressbar.OptionSetWriter(s.out),
		progressbar.OptionShowBytes(true),
		progressbar.OptionUseIECUnits(true),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond),
	)
	showProgress := func(bytes int64) { _ = bar.Set64(bytes) } // A bar that can't be drawn stops nothing.
	offer.Model, err = hub.Download(ctx, s.home, model, showProgress)
	s.printf("\n")
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		s.printf("The model was not saved: %s.\nTo download from a mirror, name it in HF_ENDPOINT.\n", err)
		return nil, nil
	}
	s.printf("Its checksum is right.\n")
	return &offer, nil
}

func sizeOf(model speech.HubModel) string { return fmt.Sprintf("%d MiB", model.Size()>>20) }
