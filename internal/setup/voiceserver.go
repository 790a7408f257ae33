package setup

import (
	"context"
	"errors"

	"beckon/internal/config"
	"beckon/internal/speech"
)

// SpeechServer is an OpenAI-compatible server that should hear or speak.
type SpeechServer struct {
	// Service is config.ServiceTranscribe or config.ServiceSpeak.
	Service config.Service
	URL     string
	// NewKey is a key that was typed for this server. Without one, a stored key is used only if the server is the
	// one that it was stored for.
	NewKey string
	Model  string
	// Voice is only for a server that speaks.
	Voice string
}

func (v VoiceStep) serverChange(server SpeechServer, found speech.Found) config.ServerChange {
	prefix := string(server.Service)
	others := []config.Change{config.To(prefix+"command", []string{}), config.To(prefix+"model", server.Model)}
	if server.Service == config.ServiceSpeak {
		others = append(others, config.To("speech.speak_voice", server.Voice))
	}
	if found.FFmpeg != "" && v.Settings.OverridingVariable("speech.ffmpeg") == "" {
		others = append(others, config.To("speech.ffmpeg", found.FFmpeg))
	}
	return config.ServerChange{Service: server.Service, URL: server.URL, NewKey: server.NewKey, Others: others}
}

// TryAndSaveServer has a server speak or hear the trial's sentence, and saves it if that works. A value that is
// refused gives a *config.ChangeError.
func (v VoiceStep) TryAndSaveServer(ctx context.Context, server SpeechServer) (VoiceResult, error) {
	if server.URL == "" {
		return VoiceResult{}, &config.ChangeError{Key: server.Service.URLSetting(), Cause: errors.New("is missing")}
	}
	found := v.Find()
	change := v.serverChange(server, found)
	candidate, err := v.Settings.PreviewServer(change)
	if err != nil {
		return VoiceResult{}, err
	}
	engines := speech.Engines{
		Settings: v.Settings.View(func(config.Settings) config.Settings { return *candidate }),
		Environ:  v.Environ,
	}
	success, failure := tryServer(ctx, engines, server.Service, found)
	if ctx.Err() != nil {
		return VoiceResult{}, ctx.Err()
	}
	if failure != nil {
		sentence := "The server didn't work, and was not saved: " + failure.Error() + "."
		return VoiceResult{Failures: []string{sentence}}, nil
	}
	if err := v.Settings.SaveServer(change); err != nil {
		return VoiceResult{}, err
	}
	return VoiceResult{Successes: []string{success}, Saved: true}, nil
}

func tryServer(
	ctx context.Context, engines speech.Engines, service config.Service, found speech.Found,
) (success string, _ error) {
	const name = "The server"
	if service == config.ServiceSpeak {
		_, err := engines.Speak(ctx, speech.TrialSentence, "en")
		return spokeSentence(name), err
	}
	heard, err := engines.TryTranscriber(ctx, found)
	return heardSentence(name, heard), err
}

// RemoveServer stops using the server that hears or speaks, and leaves its key behind.
func (v VoiceStep) RemoveServer(service config.Service) error {
	return v.Settings.SaveServer(config.ServerChange{Service: service, ForgetKey: true})
}
