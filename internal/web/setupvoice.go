package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"beckon/internal/config"
	"beckon/internal/setup"
	"beckon/internal/speech"
)

// maxVoiceFormBytes is for the forms that only pick among what the page offers.
const maxVoiceFormBytes = 1 << 10

// maxTrialRuns is how many times a trial may run an engine: once for each direction, and for each speaker that is
// tried in turn to say the sentence.
const maxTrialRuns = 10

// voiceAttempt is one sending of a form of the voice page, and what came of it.
type voiceAttempt struct {
	// transcriberID and speakerID are from the form of programs.
	transcriberID, speakerID string
	// server has no Service unless a server's form was sent.
	server setup.SpeechServer

	result  setup.VoiceResult
	failure error
}

func (s *Server) handleVoiceStep(w http.ResponseWriter, _ *http.Request, f frame) error {
	return sendPage(w, http.StatusOK, "setup-voice", s.newVoicePage(f, voiceAttempt{}))
}

func (s *Server) handleChooseVoice(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxVoiceFormBytes)
	if err != nil {
		return err
	}
	if err := allowSlowRequest(w, maxTrialRuns*s.Settings.Current().Speech.Timeout); err != nil {
		return err
	}
	attempt := voiceAttempt{transcriberID: form.Get("transcriber"), speakerID: form.Get("speaker")}
	attempt.result, attempt.failure = s.tryPrograms(r.Context(), attempt)
	return s.answerVoiceAttempt(w, r, f, attempt)
}

func (s *Server) tryPrograms(ctx context.Context, attempt voiceAttempt) (_ setup.VoiceResult, err error) {
	found := s.Voice.Find()
	if found.FFmpeg == "" {
		return setup.VoiceResult{}, errors.New("ffmpeg is not installed")
	}
	choice := speech.Choice{FFmpeg: found.FFmpeg}
	choice.Transcriber, err = setup.FindOffer(found.Transcribers, attempt.transcriberID)
	if err != nil {
		return setup.VoiceResult{}, err
	}
	choice.Speaker, err = setup.FindOffer(found.Speakers, attempt.speakerID)
	if err != nil {
		return setup.VoiceResult{}, err
	}
	if choice.IsEmpty() {
		return setup.VoiceResult{}, errors.New("choose a program to try")
	}
	return s.Voice.TryAndSave(ctx, choice, found)
}

func (s *Server) handleChooseSpeechServer(w http.ResponseWriter, r *http.Request, f frame) error {
	form, service, err := readSpeechServerForm(w, r)
	if err != nil {
		return err
	}
	if err := allowSlowRequest(w, maxTrialRuns*s.Settings.Current().Speech.Timeout); err != nil {
		return err
	}
	typed := func(name string) string { return strings.TrimSpace(form.Get(name)) }
	attempt := voiceAttempt{server: setup.SpeechServer{
		Service: service, URL: typed("url"), NewKey: typed("key"), Model: typed("model"), Voice: typed("voice"),
	}}
	attempt.result, attempt.failure = s.Voice.TryAndSaveServer(r.Context(), attempt.server)
	return s.answerVoiceAttempt(w, r, f, attempt)
}

// readSpeechServerForm reads a form that names a server's direction, as "hear" or "speak".
func readSpeechServerForm(w http.ResponseWriter, r *http.Request) (url.Values, config.Service, error) {
	form, err := readForm(w, r, maxServerFormBytes)
	if err != nil {
		return nil, "", err
	}
	switch form.Get("direction") {
	case "hear":
		return form, config.ServiceTranscribe, nil
	case "speak":
		return form, config.ServiceSpeak, nil
	}
	return nil, "", refusal{http.StatusBadRequest, "The form doesn't say whether the server hears or speaks."}
}

func (s *Server) answerVoiceAttempt(w http.ResponseWriter, r *http.Request, f frame, attempt voiceAttempt) error {
	if !attempt.result.Saved {
		return sendPage(w, http.StatusUnprocessableEntity, "setup-voice", s.newVoicePage(f, attempt))
	}
	s.Log.Info("changed from the dashboard", "control", "voice")
	if err := s.rereadProgress(r.Context(), &f, setup.StepVoice); err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "setup-voice", s.newVoicePage(f, voiceAttempt{result: attempt.result}))
}

func (s *Server) handleRemoveSpeechServer(w http.ResponseWriter, r *http.Request, _ frame) error {
	_, service, err := readSpeechServerForm(w, r)
	if err != nil {
		return err
	}
	return returnToVoiceStep(w, r, s.Voice.RemoveServer(service))
}

func (s *Server) handleSwitchVoice(w http.ResponseWriter, r *http.Request, _ frame) error {
	form, err := readForm(w, r, maxVoiceFormBytes)
	if err != nil {
		return err
	}
	wanted := form.Get("voice")
	if wanted != "on" && wanted != "off" {
		return refusal{http.StatusBadRequest, "The form doesn't say whether voice should be on or off."}
	}
	return returnToVoiceStep(w, r, s.Voice.Switch(wanted == "on"))
}

func (s *Server) handleStartDownload(w http.ResponseWriter, r *http.Request) error {
	form, err := readForm(w, r, maxVoiceFormBytes)
	if err != nil {
		return err
	}
	return returnToVoiceStep(w, r, s.Downloader.Start(r.Context(), form.Get("model")))
}

func (s *Server) handleStopDownload(w http.ResponseWriter, r *http.Request) error {
	s.Downloader.Stop()
	return returnToVoiceStep(w, r, nil)
}

// returnToVoiceStep ends a POST that has no field to mend. failure is why it changed nothing, or nil.
func returnToVoiceStep(w http.ResponseWriter, r *http.Request, failure error) error {
	if failure != nil {
		return refusal{http.StatusConflict, "Nothing was changed: " + failure.Error() + "."}
	}
	http.Redirect(w, r, stepPath(setup.StepVoice), http.StatusSeeOther)
	return nil
}
