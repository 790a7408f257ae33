package web

import (
	"path/filepath"
	"slices"
	"strings"

	"beckon/internal/config"
	"beckon/internal/setup"
	"beckon/internal/speech"
)

// voicePage offers the programs that were found, the download of a model, and servers.
type voicePage struct {
	frame
	IsOn bool
	// OtherGroups are those whose own setting differs from IsOn.
	OtherGroups []string
	// Missing are the programs to install, each with how.
	Missing []string
	// Hearing and Speaking describe the engines in the settings, and are empty if there is none.
	Hearing, Speaking string
	// Programs has a list for each direction in which something can be tried.
	Programs      []programList
	ProgramsError string
	// Download is nil if whisper.cpp is not installed.
	Download *downloadView
	Servers  []speechServerForm
	// IsAnswer means that the page answers a trial, and Result is how that went if something was saved.
	IsAnswer bool
	Result   setup.VoiceResult
}

// programList is the radio buttons for one direction.
type programList struct {
	Name, Question string
	Options        []programOption
}

type programOption struct {
	// ID is empty for the option that changes nothing.
	ID, Label, Hint string
	Checked         bool
}

type downloadView struct {
	Models []hubModelOption
	// Hub is the host that the models come from.
	Hub string
	// Name is that of the newest download's model, or empty.
	Name              string
	IsRunning, IsDone bool
	DoneMiB, SizeMiB  int64
	Failure           string
}

type hubModelOption struct {
	Name, Note string
	SizeMiB    int64
}

type speechServerForm struct {
	Direction, Title, WhatIsSent string
	IsInUse, IsOpen              bool
	Fields                       []serverField
	Error                        string
}

func (s *Server) newVoicePage(f frame, attempt voiceAttempt) voicePage {
	settings := s.Settings.Current()
	found := s.Voice.Find()
	p := voicePage{
		frame: f, IsOn: settings.Bot.Voice, Missing: found.Missing(settings.Speech),
		Hearing:  setup.DescribeEngine(settings.Speech.Transcribe),
		Speaking: setup.DescribeEngine(settings.Speech.Speak),
		IsAnswer: attempt.failure != nil || attempt.result.Saved || len(attempt.result.Failures) > 0,
		Result:   attempt.result,
	}
	for _, group := range settings.Groups {
		if group.Bot.Voice != p.IsOn {
			p.OtherGroups = append(p.OtherGroups, group.Name)
		}
	}
	p.Address = stepPath(setup.StepVoice)
	if found.Whisper != "" {
		p.Download = s.newDownloadView()
		if p.Download.IsRunning {
			p.pollAt(p.Address)
		}
		if p.Download.Failure != "" {
			// A refresh would take the failure away, perhaps before it has been read.
			p.Refresh = 0
		}
	}
	if attempt.server.Service == "" {
		p.ProgramsError = attempt.errorOutside()
	}
	if found.FFmpeg != "" {
		p.Programs = programLists(found, settings.Speech, attempt)
		p.Servers = s.speechServerForms(settings.Speech, attempt)
	}
	return p
}

// errorOutside is what to say of an attempt that saved nothing, unless one of the fields says it.
func (a voiceAttempt) errorOutside(fields ...serverField) string {
	if a.failure == nil && !a.result.Saved {
		return strings.Join(a.result.Failures, " ")
	}
	return errorOutsideFields(a.failure, fields...)
}

func programLists(found speech.Found, settings config.Speech, attempt voiceAttempt) []programList {
	var lists []programList
	if len(found.Transcribers) > 0 {
		lists = append(lists, programList{
			Name: "transcriber", Question: "What should turn members' voice notes into text?",
			Options: programOptions(found.Transcribers, settings.Transcribe, attempt.transcriberID),
		})
	}
	if len(found.Speakers) > 0 {
		lists = append(lists, programList{
			Name: "speaker", Question: "What should speak when a member asks for an answer out loud?",
			Options: programOptions(found.Speakers, settings.Speak, attempt.speakerID),
		})
	}
	return lists
}

// programOptions checks the option that was sent. Without one it checks the engine in use, or else the best.
func programOptions(offers []speech.Offer, current config.Engine, sentID string) []programOption {
	var options []programOption
	for _, offer := range offers {
		option := programOption{ID: setup.OfferID(offer), Label: string(offer.Recipe)}
		if offer.Model != "" {
			option.Hint = "With " + filepath.Base(offer.Model)
		}
		options = append(options, option)
	}
	inUse := slices.IndexFunc(offers, func(offer speech.Offer) bool {
		return slices.Equal(offer.Command(), current.Command)
	})
	switch {
	case inUse >= 0:
		options[inUse].Label += " (in use)"
	case current.IsSet():
		keep := programOption{Label: "Keep your own setting", Hint: "It uses " + setup.DescribeEngine(current)}
		options = slices.Insert(options, 0, keep)
	default:
		options = append(options, programOption{Label: "Nothing for now"})
	}
	checked := slices.IndexFunc(options, func(option programOption) bool { return sentID != "" && option.ID == sentID })
	if checked < 0 {
		checked = max(inUse, 0)
	}
	options[checked].Checked = true
	return options
}

func (s *Server) newDownloadView() *downloadView {
	const mebibyte = 1 << 20
	newest := s.Downloader.Report()
	view := &downloadView{
		Name: newest.Model.Name, IsRunning: newest.IsRunning, IsDone: newest.Path != "",
		DoneMiB: newest.Bytes / mebibyte, SizeMiB: newest.Model.Size() / mebibyte,
	}
	if newest.Failure != nil {
		view.Failure = "The model was not saved: " + newest.Failure.Error() + "."
	}
	hub, err := speech.FindHub(s.Downloader.Environ)
	if err != nil {
		view.Failure = err.Error() + "."
		return view
	}
	view.Hub = hub.Host()
	for _, model := range speech.HubModels() {
		view.Models = append(view.Models, hubModelOption{model.Name, model.Note, model.Size() / mebibyte})
	}
	return view
}

func (s *Server) speechServerForms(settings config.Speech, attempt voiceAttempt) []speechServerForm {
	hear := s.newSpeechServerForm(config.ServiceTranscribe, settings.Transcribe, "", attempt)
	hear.Direction, hear.Title = "hear", "A server that hears"
	hear.WhatIsSent = "The sound of members' voice notes and videos is sent to this address."
	speak := s.newSpeechServerForm(config.ServiceSpeak, settings.Speak, settings.Voice, attempt)
	speak.Direction, speak.Title = "speak", "A server that speaks"
	speak.WhatIsSent = "The text of each spoken reply is sent to this address."
	return []speechServerForm{hear, speak}
}

// newSpeechServerForm shows what was sent if the attempt was with this form, and otherwise the settings.
func (s *Server) newSpeechServerForm(
	service config.Service, engine config.Engine, voice string, attempt voiceAttempt,
) speechServerForm {
	shown := attempt.server
	wasSent := shown.Service == service
	if !wasSent {
		shown = setup.SpeechServer{URL: config.ShownURL(engine.URL), Model: engine.Model, Voice: voice}
		attempt = voiceAttempt{}
	}
	hasStoredKey := engine.URL != "" && engine.APIKey != ""
	fields := []serverField{
		{
			Setting: service.URLSetting(), Name: "url", Label: "The server's address",
			Value: addressToShow(shown.URL), Hint: "It ends in /v1.",
		},
		{
			Setting: service.KeySetting(), Name: "key", Label: "API key",
			IsKey: true, Hint: keyHint(hasStoredKey, "A server of your own may need no key."),
		},
		{Setting: string(service) + "model", Name: "model", Label: "The model's name", Value: shown.Model},
	}
	if service == config.ServiceSpeak {
		fields = append(fields,
			serverField{Setting: "speech.speak_voice", Name: "voice", Label: "The voice's name", Value: shown.Voice})
	}
	for i, field := range fields {
		fields[i] = s.newServerField(field, attempt.failure)
	}
	isInUse := engine.URL != ""
	return speechServerForm{
		IsInUse: isInUse, IsOpen: isInUse || wasSent, Fields: fields, Error: attempt.errorOutside(fields...),
	}
}
