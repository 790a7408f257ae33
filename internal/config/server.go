package config

import (
	"bytes"
	"errors"
	"net/url"
	"slices"
	"strings"
)

// Service is something for which the settings can name a server and its key.
type Service string

// The services. Each value is what its keys start with.
const (
	ServiceModel      Service = "model."
	ServiceEmbeddings Service = "embeddings."
	ServiceTranscribe Service = "speech.transcribe_"
	ServiceSpeak      Service = "speech.speak_"
)

// URLSetting is the name of the setting that holds the server's address.
func (s Service) URLSetting() string { return string(s) + "url" }

// KeySetting is the name of the setting that names the file with the server's key.
func (s Service) KeySetting() string {
	if s == ServiceTranscribe || s == ServiceSpeak {
		return string(s) + "key_file"
	}
	return string(s) + "api_key_file"
}

// fields returns where a draft keeps the service's address, its key and the name of its key's file.
func (s Service) fields(d *draft) (address, apiKey *string, keyFile reference) {
	switch s {
	case ServiceEmbeddings:
		return &d.Embeddings.URL, &d.Embeddings.APIKey, d.embeddingsKeyFile
	case ServiceTranscribe:
		return &d.Speech.Transcribe.URL, &d.Speech.Transcribe.APIKey, d.transcribeKeyFile
	case ServiceSpeak:
		return &d.Speech.Speak.URL, &d.Speech.Speak.APIKey, d.speakKeyFile
	case ServiceModel:
	}
	return &d.Model.URL, &d.Model.APIKey, d.keyFile
}

// ServerChange points a service at a server. A stored key is kept only if the server stays the same. Any other
// server gets NewKey, or no key at all.
type ServerChange struct {
	Service Service
	// Backend is only for ServiceModel.
	Backend Backend
	// URL is as it was typed. The ShownURL of the stored address stands for that address.
	URL string
	// NewKey is a key that was typed for this server, or empty.
	NewKey string
	// ForgetKey leaves the stored key behind even if the server stays the same.
	ForgetKey bool
	// Others are saved in the same edit.
	Others []Change
}

// ShownURL is an address without the parts that can hold a secret: a user, a password and a query.
func ShownURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	shown := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: parsed.Path, RawPath: parsed.RawPath}
	return shown.String()
}

// SameURL reports whether a typed address stands for the stored one.
func SameURL(typed, stored string) bool {
	return typed == stored || strings.TrimRight(typed, "/") == strings.TrimRight(ShownURL(stored), "/")
}

// SameProvider reports whether two back ends speak to the same kind of server, and take the same key.
func SameProvider(a, b Backend) bool {
	reachesClaude := func(backend Backend) bool { return backend == BackendClaudeCLI || backend == BackendAnthropic }
	return a == b || (reachesClaude(a) && reachesClaude(b))
}

// DefaultModel is the [model] section of a file that sets nothing.
func DefaultModel() Model { return defaultSettings().Model }

// PreviewServer returns the settings as SaveServer would leave them, so that a server can be tried first.
func (l *Live) PreviewServer(change ServerChange) (*Settings, error) {
	reading := l.newLoader()
	doc, err := reading.document()
	if err != nil {
		return nil, err
	}
	// The new key has no file yet, so it is put in after the settings are read.
	changed, err := reading.withServer(doc, change, noKeyFile)
	if err != nil {
		return nil, err
	}
	settings, err := reading.resolve(changed)
	if err != nil {
		return nil, err
	}
	preview := draft{Settings: *settings}
	if change.NewKey != "" {
		_, apiKey, _ := change.Service.fields(&preview)
		*apiKey = change.NewKey
	}
	return &preview.Settings, nil
}

// SaveServer changes the address and the key in one edit of the settings file. A new key gets a file with a new
// name, so a running bot never reads one server's address together with another's key.
func (l *Live) SaveServer(change ServerChange) error {
	reading := l.newLoader()
	var newFile string
	var unusedFile string
	err := edit(reading.home, func(doc document) (string, error) {
		before, err := reading.readDraft(doc)
		if err != nil {
			return "", err
		}
		if change.NewKey != "" {
			newFile = newKeyFileName()
		}
		changed, err := reading.withServer(doc, change, newFile)
		if err != nil {
			return "", err
		}
		_, _, old := change.Service.fields(before)
		if strings.Contains(doc.text, old.path) && !strings.Contains(changed.text, old.path) {
			unusedFile = old.path
		}
		if newFile == "" {
			return changed.text, nil
		}
		return changed.text, writeAtomically(reading.home.join(newFile), change.NewKey+"\n")
	})
	if err != nil {
		return errors.Join(err, removeOwnKeyFile(reading.home, newFile))
	}
	return removeOwnKeyFile(reading.home, unusedFile)
}

// withServer returns the document with the change made. newKeyFile names the file of the change's NewKey.
func (l *loader) withServer(doc document, change ServerChange, newKeyFile string) (document, error) {
	if err := CheckNewKey(change.NewKey); err != nil {
		return document{}, &ChangeError{change.Service.KeySetting(), err}
	}
	before, err := l.readDraft(doc)
	if err != nil {
		return document{}, err
	}
	isModel := change.Service == ServiceModel
	storedURL, _, _ := change.Service.fields(before)
	keepsURL := SameURL(change.URL, *storedURL)
	keepsServer := keepsURL && (!isModel || SameProvider(change.Backend, before.Model.Backend))

	var changes []Change
	if !keepsURL {
		changes = append(changes, To(change.Service.URLSetting(), change.URL))
	}
	switch {
	case change.NewKey != "":
		changes = append(changes, To(change.Service.KeySetting(), newKeyFile))
	case keepsServer && !change.ForgetKey:
	case isModel:
		// An empty name would mean the key in the environment, which is the old server's.
		changes = append(changes, To(change.Service.KeySetting(), noKeyFile))
	default:
		changes = append(changes, To(change.Service.KeySetting(), ""))
	}
	if isModel {
		changes = append(changes, To("model.backend", string(change.Backend)))
	}
	if isModel && !keepsServer {
		changes = append(changes, leaveModelServer(before.Model, change)...)
	}
	changed, err := l.withChanges(doc, slices.Concat(changes, change.Others))
	if err != nil {
		return document{}, err
	}
	if isModel && change.NewKey == "" {
		return changed, l.checkLoginStays(before, changed)
	}
	return changed, nil
}

// leaveModelServer empties the other [model] settings that were meant for the old server alone.
func leaveModelServer(old Model, change ServerChange) []Change {
	changes := []Change{To("model.workspace_id", "")}
	// An owner's extra_body can hold a gateway's credential. The preset's holds none, and suits any local server.
	isPresets := bytes.Equal(old.ExtraBody, observerSettings().Model.ExtraBody)
	if isPresets && change.Backend == BackendOpenAI && change.URL != "" {
		return changes
	}
	return append(changes, Change{key: "model.extra_body", value: "{}"})
}

// checkLoginStays refuses settings with which the claude program would take its own login to a server that is
// not Anthropic's, unless it goes there already.
func (l *loader) checkLoginStays(before *draft, changed document) error {
	after, err := l.readDraft(changed)
	if err != nil {
		return err
	}
	if !l.usesClaudesLogin(after) || after.Model.URL == "" {
		return nil
	}
	if l.usesClaudesLogin(before) && before.Model.URL == after.Model.URL {
		return nil
	}
	cause := errors.New("is needed for this address, because claude would otherwise send its own login there")
	return &ChangeError{ServiceModel.KeySetting(), cause}
}

func (l *loader) usesClaudesLogin(d *draft) bool {
	if d.Model.Backend != BackendClaudeCLI {
		return false
	}
	if d.keyFile.path == "" {
		return strings.TrimSpace(environmentKey(l.environ, BackendClaudeCLI)) == ""
	}
	return d.keyFile.path == noKeyFile
}
