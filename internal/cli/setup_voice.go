package cli

import (
	"context"
	"strings"

	"beckon/internal/config"
	"beckon/internal/setup"
	"beckon/internal/speech"
)

// setUpFirstVoice is the wizard's voice step. An engine that fails doesn't stop the wizard.
func (s *session) setUpFirstVoice(ctx context.Context, live *config.Live) error {
	settings := live.Current()
	hasEngine := settings.Speech.Transcribe.IsSet() || settings.Speech.Speak.IsSet()
	if !setup.UsesVoice(settings) || hasEngine {
		return nil
	}
	_, err := s.setUpVoice(ctx, live)
	return err
}

// setUpVoice offers the engines that are installed, tries the chosen ones, and saves those that work. It asks
// nothing if none can be used. worked is false then, and if something that the owner chose was not saved.
func (s *session) setUpVoice(ctx context.Context, live *config.Live) (worked bool, err error) {
	settings := live.Current().Speech
	found := speech.Find(s.home, settings, s.environ)
	missing := found.Missing(settings)
	if len(missing) > 0 {
		s.printf("\nFor voice notes, install %s.\nThen run \"beckon voice\".\n", strings.Join(missing, ", "))
	}
	if found.FFmpeg == "" {
		return false, nil
	}
	if found.Whisper == "" && !found.CanSpeak() {
		if len(missing) == 0 {
			s.printf("\nThe settings name both engines already, and no other was found.\n")
		}
		return len(missing) == 0, nil
	}

	s.printf("\nThese programs for voice notes run on this machine, and send nothing away.\n")
	choice := speech.Choice{FFmpeg: found.FFmpeg}
	if found.CanSpeak() {
		choice.Speaker, err = s.askSpeaker(ctx, found, settings.Speak)
		if err != nil {
			return false, err
		}
	}
	if found.Whisper != "" {
		choice.Transcriber, err = s.askTranscriber(ctx, found, settings.Transcribe)
		if err != nil {
			return false, err
		}
	}
	if choice.IsEmpty() {
		s.printf("Nothing was changed. \"beckon voice\" asks again.\n")
		return true, nil
	}
	return s.tryAndSaveVoice(ctx, live, choice, found)
}

func (s *session) tryAndSaveVoice(
	ctx context.Context, live *config.Live, choice speech.Choice, found speech.Found,
) (worked bool, _ error) {
	s.printf("Trying it...\n")
	step := setup.VoiceStep{Home: s.home, Settings: live, Environ: s.environ}
	result, err := step.TryAndSave(ctx, choice, found)
	if err != nil {
		return false, err
	}
	for _, success := range result.Successes {
		s.printf("%s\n", oneLine(success))
	}
	for _, failure := range result.Failures {
		s.printf("%s \"beckon voice\" asks again.\n", failure)
	}
	if !result.Saved {
		return false, nil
	}
	s.printf("Saved under [speech] in %s. It takes effect without a restart.\n", s.home.Settings())
	return len(result.Failures) == 0, nil
}
